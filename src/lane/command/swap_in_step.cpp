#include "lane/command/swap_in_step.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <string_view>

#include "common/core/parallel.hpp"
#include "common/core/stopwatch.hpp"
#include "common/core/threads.hpp"
#include "lane/engine/scan.hpp"
#include "lane/text/lanes.hpp"

namespace quintet::cli {
namespace {

using FilePair = std::array<const InputFile*, 2>;

/// The same stretch of both files. It is small enough to stay in the cache of the core that read
/// it.
class ChunkPair {
 public:
  static constexpr std::size_t kBytes = std::size_t{1} << 17;

  void read(const FilePair& files, std::uint64_t offset) {
    for (std::size_t side = 0; side < 2; ++side) {
      const std::span<char> buffer(bytes_[side]);
      std::size_t done = 0;
      for (std::size_t count = 1; count > 0 && done < kBytes; done += count) {
        count = files[side]->read_at(offset + done, buffer.subspan(done));
      }
      text_[side] = {buffer.data(), done};
    }
    is_compact_ = false;
  }

  /// Drops the white space. A text with any other stray byte stays as it is, for the scan to find.
  void compact() {
    if (std::exchange(is_compact_, true)) return;
    for (std::size_t side = 0; side < 2; ++side) {
      const notation::Compaction done =
          notation::compact_letters(text_[side], letters_[side].data());
      if (done.read == text_[side].size()) text_[side] = {letters_[side].data(), done.written};
    }
  }

  /// Texts of unequal lengths count as stray.
  [[nodiscard]] lane::Scan continued(const lane::Scan& scan) const {
    if (text_[0].size() != text_[1].size()) return {.stray = true};
    return lane::scan_columns(scan, text_[0], text_[1]);
  }

 private:
  alignas(64) std::array<std::array<char, kBytes>, 2> bytes_;
  std::array<std::array<char, kBytes>, 2> letters_;
  std::array<std::string_view, 2> text_;
  bool is_compact_ = false;
};

/// Chunks are read side by side, which is most of the work, and scanned in order.
class StepScanner {
 public:
  StepScanner(const FilePair& files, std::uint64_t bytes, const Control& control)
      : files_(files), bytes_(bytes), control_(control) {}

  std::optional<SwapDecision> decide(std::size_t threads) {
    const auto chunks = std::make_unique_for_overwrite<ChunkPair[]>(threads);
    // No more chunks are under way than there are threads, and they finish in order.
    const auto chunk_at = [&](std::uint64_t offset) -> ChunkPair& {
      return chunks[offset / ChunkPair::kBytes % threads];
    };
    std::uint64_t next = 0;
    const auto hand_out = [&](tbb::flow_control& flow) {
      if (next >= bytes_ || gave_up_ || control_.is_cancelled()) flow.stop();
      return std::exchange(next, next + ChunkPair::kBytes);
    };
    const auto read = [&](std::uint64_t offset) {
      chunk_at(offset).read(files_, offset);
      if (has_spaces_) chunk_at(offset).compact();
      return offset;
    };
    const auto scan = [&](std::uint64_t offset) {
      scan_chunk(chunk_at(offset));
      control_.report({"reading", offset, bytes_});
    };
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        threads, tbb::make_filter<void, std::uint64_t>(filter_mode::serial_in_order, hand_out) &
                     tbb::make_filter<std::uint64_t, std::uint64_t>(filter_mode::parallel, read) &
                     tbb::make_filter<std::uint64_t, void>(filter_mode::serial_in_order, scan));
    control_.throw_if_cancelled();
    if (gave_up_) return std::nullopt;
    return SwapDecision{scan_.is_reachable(), solve_seconds_};
  }

 private:
  /// The scan checks every byte, so files of letters alone need no other pass.
  void scan_chunk(ChunkPair& chunk) {
    const Stopwatch watch;
    lane::Scan after = chunk.continued(scan_);
    if (after.stray) {
      has_spaces_ = true;
      chunk.compact();
      after = chunk.continued(scan_);
    }
    if (after.stray) gave_up_ = true;
    scan_ = after;
    solve_seconds_ += watch.seconds();
  }

  FilePair files_;
  std::uint64_t bytes_;
  const Control& control_;
  std::atomic<bool> has_spaces_ = false;
  std::atomic<bool> gave_up_ = false;
  lane::Scan scan_;
  double solve_seconds_ = 0;
};

}  // namespace

std::optional<SwapDecision> decide_in_step(const InputFile& start, const InputFile& end,
                                           const Control& control) {
  const std::uint64_t start_bytes = start.size().value_or(0);
  const std::uint64_t end_bytes = end.size().value_or(0);
  if (std::min(start_bytes, end_bytes) < 2 * ChunkPair::kBytes) return std::nullopt;
  const std::uint64_t bytes = std::max(start_bytes, end_bytes);

  // A thread must have enough to read to pay for its start, and the scan keeps up with only a few.
  constexpr std::uint64_t kBytesForEachThread = std::uint64_t{2} << 20;
  constexpr std::uint64_t kMostThreads = 6;
  const auto useful = std::clamp<std::uint64_t>(bytes / kBytesForEachThread, 1, kMostThreads);
  Control team{.threads = std::min(thread_count(control), static_cast<unsigned>(useful))};
  if (!can_start_threads(team.threads - 1)) team.threads = 1;
  StepScanner scanner({&start, &end}, bytes, control);
  return with_threads(team, [&] { return scanner.decide(team.threads); });
}

}  // namespace quintet::cli
