#include "teach/judge/run.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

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

/// Time as a solution is charged for it, from samples of its threads.
class FairClock {
 public:
  void add(double wall_seconds, const ThreadTimes& times) {
    wall_seconds_ += wall_seconds;
    for (const auto& [thread, time] : times) {
      ThreadTime& total = totals_[thread];
      longest_.running = std::max(longest_.running, total.running += time.running);
      longest_.queued = std::max(longest_.queued, total.queued += time.queued);
    }
  }

  /// The wall time less the waits of the thread that waited longest. It errs in the solution's
  /// favour, as a limit should.
  [[nodiscard]] double least_seconds() const { return wall_seconds_ - longest_.queued; }

  /// The best estimate: a runtime's idle helper may have waited longer than the solution did.
  [[nodiscard]] double seconds() const { return std::max(least_seconds(), longest_.running); }

 private:
  double wall_seconds_ = 0;
  ThreadTimes totals_;
  ThreadTime longest_;
};

class WatchedRun {
 public:
  WatchedRun(const Launch& launch, std::string input, const Limits& limits, const Watcher& watcher)
      : child_(launch),
        descendants_(child_.keeper()),
        is_driver_(launch.is_driver),
        has_started_(limits.seconds_to_start == 0),
        limits_(limits),
        seconds_allowed_(has_started_ ? limits.seconds : limits.seconds_to_start),
        watcher_(watcher) {
    begin_input(std::move(input));
  }

  Outcome finish() {
    while (!end_) step();
    if (unanswered_ > 0 && has_started_) outcome_.cost.seconds += input_clock_.seconds();
    // Go follows a fatal error with pages of its own stacks, which would crowd the cause out.
    if (const auto dump = outcome_.first_messages.find("\nruntime stack:");
        dump != std::string::npos) {
      outcome_.last_messages = outcome_.first_messages.substr(0, dump);
    }
    outcome_.end = *end_;
    outcome_.has_started = has_started_;
    return std::move(outcome_);
  }

 private:
  void step() {
    feed_input();
    std::array<pollfd, 4> pipes{{{child_.ended.get(), POLLIN, 0},
                                 {child_.output.get(), POLLIN, 0},
                                 {child_.messages.get(), POLLIN, 0},
                                 {wants_input() ? child_.input.get() : -1, POLLOUT, 0}}};
    // Nothing signals that a command has begun to read, so the judge looks often.
    poll(pipes.data(), pipes.size(), has_started_ || is_driver_ ? kTickMilliseconds : 1);
    watcher_.on_tick();
    if (pipes[0].revents != 0) {
      conclude();
      return;
    }
    take_output();
    take_messages();
    if (!end_ && since_sample_.seconds() * 1000 >= kTickMilliseconds) enforce_limits();
  }

  /// The program's clocks start again, since it has only waited for this.
  void begin_input(std::string input) {
    input_ = std::move(input);
    bytes_fed_ = 0;
    unanswered_ = std::ranges::count(input_, '\n');
    restart_clocks();
  }

  void restart_clocks() {
    sample();
    line_clock_ = input_clock_ = FairClock();
  }

  void start() {
    has_started_ = true;
    seconds_allowed_ = limits_.seconds;
    restart_clocks();
  }

  [[nodiscard]] bool wants_input() const {
    return bytes_fed_ < input_.size() && (has_started_ || !is_driver_);
  }

  [[nodiscard]] bool has_read_input() const {
    int unread = 0;
    ioctl(child_.input.get(), FIONREAD, &unread);
    return std::cmp_less(unread, bytes_fed_);
  }

  void feed_input() {
    if (!child_.input) return;
    if (wants_input()) {
      const ssize_t written =
          write(child_.input.get(), &input_[bytes_fed_], input_.size() - bytes_fed_);
      if (written > 0) bytes_fed_ += written;
      if (written < 0 && errno == EPIPE) bytes_fed_ = input_.size();
    }
    if (!has_started_ && !is_driver_ && has_read_input()) start();
    // A command may wait for the end of its input. A driver ends there, so it is measured first.
    const bool is_all_fed = is_driver_ ? unanswered_ == 0 : bytes_fed_ == input_.size();
    if (has_started_ && is_all_fed) child_.input = Descriptor();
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
      const bool is_answer = has_started_ || !is_driver_;
      if (!has_started_) start();
      if (is_answer) take_answer(line);
    }
    line_.clear();
  }

  void take_answer(std::string_view line) {
    seconds_allowed_ = watcher_.on_line(line);
    line_clock_ = FairClock();
    since_charge_ = Stopwatch();
    if (seconds_allowed_ == 0) {
      sample();
      end_ = End::stopped;
    }
    if (unanswered_ == 0 || --unanswered_ > 0) return;
    sample();
    const double seconds = input_clock_.seconds();
    outcome_.cost.seconds += seconds;
    if (!watcher_.on_answered) return;
    if (std::string more = watcher_.on_answered(seconds); is_driver_) begin_input(std::move(more));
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

  void sample() {
    const double since_sample = std::exchange(since_sample_, Stopwatch()).seconds();
    const double since_charge = std::exchange(since_charge_, Stopwatch()).seconds();
    const Usage usage = descendants_.sample();
    input_clock_.add(since_sample, usage.times);
    line_clock_.add(std::min(since_charge, kLongestTickSeconds), usage.times);
    outcome_.cost.peak_bytes = std::max(outcome_.cost.peak_bytes, usage.bytes);
  }

  void enforce_limits() {
    sample();
    if (line_clock_.least_seconds() > seconds_allowed_) end_ = End::out_of_time;
    if (outcome_.cost.peak_bytes > limits_.bytes) end_ = End::out_of_memory;
  }

  void conclude() {
    const auto [status, peak_bytes] = child_.ending();
    outcome_.cost.peak_bytes = std::max(outcome_.cost.peak_bytes, peak_bytes);
    while (!end_ && (take_output() || take_messages())) watcher_.on_tick();
    if (status == 0) end_line();  // After a crash, a line with no end may have been cut short.
    if (end_) return;
    outcome_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    end_ = WIFEXITED(status) ? End::exited : End::signalled;
    if (outcome_.cost.peak_bytes > limits_.bytes) end_ = End::out_of_memory;
  }

  Child child_;
  Descendants descendants_;
  bool is_driver_;
  bool has_started_;
  Limits limits_;
  double seconds_allowed_;  // For its next line.
  const Watcher& watcher_;

  std::string input_;
  std::size_t bytes_fed_ = 0;
  std::size_t unanswered_ = 0;
  std::string line_;

  FairClock line_clock_;
  FairClock input_clock_;
  Stopwatch since_sample_;
  Stopwatch since_charge_;  // Since the last sample or line.

  std::optional<End> end_;
  Outcome outcome_;
};

}  // namespace

bool Outcome::lacked_memory() const {
  constexpr std::array kSigns{"MemoryError", "std::bad_alloc", "out of memory",
                              "memory allocation of", "Invalid string length"};
  return end == End::out_of_memory || std::ranges::any_of(kSigns, [&](const char* sign) {
           return last_messages.find(sign) != std::string::npos;
         });
}

std::string Outcome::cause() const {
  if (end == End::exited) return fmt::format("ended with exit code {}", code);
  return fmt::format("was ended by signal {} ({})", code, strsignal(code));
}

Limits with_time_to_start(Limits limits, const Launch& program) {
  // A command that never reads uses all of this in every run, so it gets less than a driver.
  limits.seconds_to_start = std::max(limits.seconds, program.is_driver ? 30.0 : 10.0);
  return limits;
}

Outcome run_program(const Launch& launch, std::string input, const Limits& limits,
                    const Watcher& watcher) {
  return WatchedRun(launch, std::move(input), limits, watcher).finish();
}

}  // namespace quintet::cli::judge
