#include "lane/command/swap_in_step.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>
#include <utility>

#include "common/core/parallel.hpp"
#include "common/core/stopwatch.hpp"
#include "common/core/threads.hpp"
#include "lane/command/mapped_bytes.hpp"
#include "lane/engine/scan.hpp"
#include "lane/text/lanes.hpp"

namespace quintet::cli {
namespace {

/// A window is one thread's task. The system maps a whole huge page far faster than a part of one.
constexpr std::size_t kWindowBytes = std::size_t{2} << 20;

/// A chunk's letters, without their white space, stay in the core's own cache.
constexpr std::size_t kChunkBytes = std::size_t{1} << 16;

/// Texts of unequal lengths count as stray, as a byte that is no letter does.
lane::Scan scan_letters(const lane::Scan& scan, std::string_view start, std::string_view end) {
  if (start.size() != end.size()) return {.stray = true};
  return lane::scan_columns(scan, start, end);
}

lane::Scan scan_without_spaces(const lane::Scan& scan, std::string_view start,
                               std::string_view end) {
  // A text with any other stray byte stays as it is, for the scan to find.
  const auto compacted = [](std::string_view text, char* letters) {
    const notation::Compaction done = notation::compact_letters(text, letters);
    return done.read == text.size() ? std::string_view(letters, done.written) : text;
  };
  std::array<std::array<char, kChunkBytes>, 2> letters;
  return scan_letters(scan, compacted(start, letters[0].data()), compacted(end, letters[1].data()));
}

std::string_view take_chunk(std::string_view& text) {
  const std::string_view chunk = text.substr(0, kChunkBytes);
  text.remove_prefix(chunk.size());
  return chunk;
}

/// The scan checks every byte, so texts of letters alone need no other pass.
lane::Scan scan_texts(lane::Scan scan, std::string_view start, std::string_view end) {
  bool has_spaces = false;
  while (!scan.stray && !(start.empty() && end.empty())) {
    const std::string_view upper = take_chunk(start);
    const std::string_view lower = take_chunk(end);
    const lane::Scan before = scan;
    if (!has_spaces) scan = scan_letters(before, upper, lower);
    has_spaces = has_spaces || scan.stray;
    if (has_spaces) scan = scan_without_spaces(before, upper, lower);
  }
  return scan;
}

struct ScannedWindow {
  std::uint64_t offset = 0;
  std::int64_t opening_balance = 0;  ///< What the scan took the balance before the window to be.
  lane::Scan scan{};
  double seconds = 0;
};

/// Scans windows side by side, each from a guess of the balance before it. The guesses are then
/// checked in order, and a window whose guess was wrong is scanned again.
class WindowScanner {
 public:
  WindowScanner(const InputFile& start, const InputFile& end, std::uint64_t bytes,
                const Control& control)
      : start_(start), end_(end), bytes_(bytes), control_(control) {}

  std::optional<SwapDecision> decide(std::size_t threads) {
    std::uint64_t next = 0;
    const auto hand_out = [&](tbb::flow_control& flow) {
      if (next >= bytes_ || gave_up_ || control_.is_cancelled()) flow.stop();
      return std::exchange(next, next + kWindowBytes);
    };
    const auto scan = [&](std::uint64_t offset) {
      // A lone thread has finished the window before, and so need not guess.
      return scan_window(offset, threads == 1 ? std::optional(whole_.balance) : std::nullopt);
    };
    const auto append = [&](const ScannedWindow& window) {
      solve_seconds_ += window.seconds / static_cast<double>(threads);
      append_window(window);
      control_.report({"reading", window.offset, bytes_});
    };
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        threads == 1 ? 1 : 2 * threads,
        tbb::make_filter<void, std::uint64_t>(filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::uint64_t, ScannedWindow>(filter_mode::parallel, scan) &
            tbb::make_filter<ScannedWindow, void>(filter_mode::serial_in_order, append));
    control_.throw_if_cancelled();
    if (gave_up_) return std::nullopt;
    return SwapDecision{whole_.is_reachable(), solve_seconds_};
  }

 private:
  [[nodiscard]] ScannedWindow scan_window(std::uint64_t offset,
                                          std::optional<std::int64_t> balance) const {
    const MappedBytes start(start_, offset, kWindowBytes);
    const MappedBytes end(end_, offset, kWindowBytes);
    if (start.has_failed() || end.has_failed()) return {.offset = offset, .scan = {.stray = true}};
    const Stopwatch watch;
    const std::int64_t opening =
        balance ? *balance : lane::guess_opening_balance(start.view(), end.view());
    const lane::Scan scan = scan_texts({.balance = opening}, start.view(), end.view());
    return {offset, opening, scan, watch.seconds()};
  }

  void append_window(ScannedWindow window) {
    // Once a column is blocked, only stray bytes matter, and any guess finds those.
    if (window.opening_balance != whole_.balance && !whole_.blocked && !window.scan.stray) {
      window = scan_window(window.offset, whole_.balance);
      solve_seconds_ += window.seconds;
    }
    if (window.scan.stray) gave_up_ = true;
    whole_.balance = window.scan.balance;
    whole_.blocked |= window.scan.blocked;
  }

  const InputFile& start_;
  const InputFile& end_;
  std::uint64_t bytes_;
  const Control& control_;
  std::atomic<bool> gave_up_ = false;
  lane::Scan whole_;
  double solve_seconds_ = 0;
};

}  // namespace

std::optional<SwapDecision> decide_in_step(const InputFile& start, const InputFile& end,
                                           const Control& control) {
  constexpr std::uint64_t kFewestBytes = std::uint64_t{1} << 18;
  const std::uint64_t start_bytes = start.size().value_or(0);
  const std::uint64_t end_bytes = end.size().value_or(0);
  if (std::min(start_bytes, end_bytes) < kFewestBytes) return std::nullopt;
  const std::uint64_t bytes = std::max(start_bytes, end_bytes);

  // Each thread holds a window of both files, so this keeps the memory small on any machine.
  constexpr std::uint64_t kMostThreads = 8;
  const auto useful = std::clamp<std::uint64_t>(bytes / kWindowBytes, 1, kMostThreads);
  Control team{.threads = std::min(thread_count(control), static_cast<unsigned>(useful))};
  if (!can_start_threads(team.threads - 1)) team.threads = 1;
  const MappingGuard guard;
  WindowScanner scanner(start, end, bytes, control);
  return with_threads(team, [&] { return scanner.decide(team.threads); });
}

}  // namespace quintet::cli
