#include "common/command/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "common/command/interrupt.hpp"
#include "common/core/descriptor.hpp"
#include "common/core/stopwatch.hpp"
#include "common/core/time_left.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

constexpr double kSecondsBeforeProgress = 0.4;
constexpr double kSecondsBetweenDraws = 0.1;

/// One line that is drawn over itself, with no escape codes.
struct ProgressLine {
  std::mutex mutex;
  Stopwatch watch;
  TimeLeft time_left;
  double next_draw = kSecondsBeforeProgress;
  std::size_t drawn_width = 0;

  void replace_with(std::string_view text) {
    const std::string erase = drawn_width > 0 ? fmt::format("\r{:{}}\r", "", drawn_width) : "";
    // There is nowhere left to report a failure of standard error.
    std::ignore = write_all(STDERR_FILENO, erase + std::string(text));
    drawn_width = text.ends_with('\n') ? 0 : text.size();
  }
};

ProgressLine& progress_line() {
  static ProgressLine line;
  return line;
}

void draw_progress(const Progress& progress) {
  ProgressLine& line = progress_line();
  const std::unique_lock lock(line.mutex, std::try_to_lock);
  const double seconds = line.watch.seconds();
  if (!lock) return;
  const std::optional<double> left = line.time_left.after(progress, seconds);
  if (seconds < line.next_draw) return;
  line.next_draw = seconds + kSecondsBetweenDraws;
  // A line that is wider than the terminal cannot be drawn over.
  std::string text(progress.task.substr(0, progress.total > 0 ? 34 : progress.done > 0 ? 48 : 64));
  if (progress.total > 0) {
    const double share =
        std::min(1.0, static_cast<double>(progress.done) / static_cast<double>(progress.total));
    text += fmt::format(" [{:<16}] {:3.0f}%",
                        std::string(static_cast<std::size_t>(16 * share), '='), 100 * share);
  } else if (progress.done > 0) {
    text += fmt::format(": {}", progress.done);
  }
  text += " " + clock_text(seconds);
  if (left) text += fmt::format(", {} left", clock_text(std::ceil(*left)));
  line.replace_with(text);
}

/// A message goes on in indented lines, or with a pointer to the help. Any other line break comes
/// from a file's name, as does a tab.
std::string escape_stray_breaks(std::string_view message) {
  std::string shown;
  while (true) {
    const std::size_t end = message.find('\n');
    shown += printable(message.substr(0, end));
    if (end == std::string_view::npos) return shown;
    message.remove_prefix(end + 1);
    const bool goes_on = message.starts_with("  ") || message.starts_with("See 'quintet");
    shown += goes_on ? "\n" : printable("\n");
  }
}

}  // namespace

void print_message(std::string_view line) {
  const std::scoped_lock lock(progress_line().mutex);
  progress_line().replace_with(printable(line, "\n\t") + '\n');
}

void print_warning(std::string_view message) {
  print_message("warning: " + escape_stray_breaks(message));
}

void print_error(std::string_view message) {
  print_message("error: " + escape_stray_breaks(message));
}

void clear_progress() {
  const std::scoped_lock lock(progress_line().mutex);
  progress_line().replace_with("");
}

Control make_control(const Arguments& arguments) {
  Control control;
  control.threads = static_cast<unsigned>(arguments.integer("--threads", 1, 1 << 16).value_or(0));
  control.cancelled = [] { return interrupting_signal() != 0; };
  control.on_warning = print_warning;
  if (!arguments.has("--quiet") && isatty(STDERR_FILENO) != 0) control.on_progress = draw_progress;
  return control;
}

}  // namespace quintet::cli
