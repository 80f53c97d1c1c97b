#include "teach/judge/run.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "common/core/stopwatch.hpp"
#include "common/text/text.hpp"
#include "teach/judge/descendants.hpp"

namespace quintet::cli::judge {
namespace {

using End = Outcome::End;

constexpr int kTickMilliseconds = 10;
/// A longer gap between two ticks means that Quintet was itself held up.
constexpr double kLongestTickSeconds = 0.1;
constexpr std::size_t kKeptMessageBytes = 8192;
constexpr std::size_t kLongestAnswerBytes = 65536;

/// What is ready to be read. Closes `pipe` at its end.
std::string read_ready(Descriptor& pipe) {
  std::array<char, 65536> buffer;
  const ssize_t size = pipe ? read(pipe.get(), buffer.data(), buffer.size()) : 0;
  if (size == 0) pipe = Descriptor();
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

class WatchedRun {
 public:
  WatchedRun(const Launch& launch, std::string_view input, const Limits& limits,
             const Watcher& watcher)
      : child_(launch),
        descendants_(child_.keeper()),
        input_(input),
        most_bytes_(limits.bytes),
        seconds_left_(limits.seconds),
        watcher_(watcher) {}

  Outcome finish() {
    while (!end_) step();
    outcome_.end = *end_;
    return std::move(outcome_);
  }

 private:
  void step() {
    feed_input();
    std::array<pollfd, 4> pipes{{{child_.ended.get(), POLLIN, 0},
                                 {child_.output.get(), POLLIN, 0},
                                 {child_.messages.get(), POLLIN, 0},
                                 {child_.input.get(), POLLOUT, 0}}};
    poll(pipes.data(), pipes.size(), kTickMilliseconds);
    watcher_.on_tick();
    if (pipes[0].revents != 0) {
      conclude();
      return;
    }
    take_output();
    take_messages();
    if (!end_ && since_sample_.seconds() * 1000 >= kTickMilliseconds) enforce_limits();
  }

  void feed_input() {
    if (!child_.input) return;
    const ssize_t written = write(child_.input.get(), input_.data(), input_.size());
    if (written > 0) input_.remove_prefix(written);
    if (input_.empty() || (written < 0 && errno == EPIPE)) child_.input = Descriptor();
  }

  bool take_output() {
    const std::string bytes = read_ready(child_.output);
    for (const char byte : bytes) {
      line_ += byte;
      if (byte == '\n' || line_.size() > kLongestAnswerBytes) end_line();
    }
    return !bytes.empty();
  }

  void end_line() {
    if (const std::string_view line = notation::trim(line_); !line.empty() && !end_) {
      seconds_left_ = watcher_.on_line(line);
      since_charge_ = Stopwatch();
      if (seconds_left_ == 0) end_ = End::stopped;
    }
    line_.clear();
  }

  bool take_messages() {
    const std::string bytes = read_ready(child_.messages);
    std::string& first = outcome_.first_messages;
    std::string& last = outcome_.last_messages;
    first.append(bytes, 0, kKeptMessageBytes - first.size());
    last += bytes;
    if (last.size() > kKeptMessageBytes) last.erase(0, last.size() - kKeptMessageBytes);
    return !bytes.empty();
  }

  void enforce_limits() {
    const Usage usage = descendants_.sample();
    seconds_left_ -= std::min(since_charge_.seconds(), kLongestTickSeconds) - usage.seconds_queued;
    since_sample_ = since_charge_ = Stopwatch();
    if (seconds_left_ < 0) end_ = End::out_of_time;
    if (usage.bytes > most_bytes_) end_ = End::out_of_memory;
  }

  void conclude() {
    const auto [status, peak_bytes] = child_.ending();
    while (!end_ && (take_output() || take_messages())) watcher_.on_tick();
    if (status == 0) end_line();  // After a crash, a line with no end may have been cut short.
    if (end_) return;
    outcome_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    end_ = WIFEXITED(status) ? End::exited : End::signalled;
    if (peak_bytes > most_bytes_) end_ = End::out_of_memory;
  }

  Child child_;
  Descendants descendants_;
  std::string_view input_;
  std::uint64_t most_bytes_;
  double seconds_left_;
  const Watcher& watcher_;
  Stopwatch since_sample_;
  Stopwatch since_charge_;
  std::string line_;
  std::optional<End> end_;
  Outcome outcome_;
};

}  // namespace

std::string Outcome::cause() const {
  if (end == End::exited) return fmt::format("ended with exit code {}", code);
  return fmt::format("was ended by signal {} ({})", code, strsignal(code));
}

Outcome run_program(const Launch& launch, std::string_view input, const Limits& limits,
                    const Watcher& watcher) {
  return WatchedRun(launch, input, limits, watcher).finish();
}

}  // namespace quintet::cli::judge
