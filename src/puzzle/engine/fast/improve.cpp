#include "puzzle/engine/fast/improve.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/core/memory.hpp"
#include "common/core/parallel.hpp"
#include "puzzle/engine/fast/grid.hpp"
#include "puzzle/engine/fast/wide_beam.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::size_t kFirstBeamWidth = 256;
/// Attempts that would be wider blur their scores instead, each in its own way.
constexpr std::size_t kWidestBeam = 1'500'000;
constexpr std::size_t kMostBeamBytes = 700'000'000;
constexpr std::size_t kWidthWorthThreads = 2000;

class BeamSeries {
 public:
  explicit BeamSeries(const Instance& instance)
      : instance_(instance), distance_(manhattan_distance(instance.board, instance.goal)) {
    const int cells = instance.board.cells();
    const auto bytes_for_width = static_cast<std::size_t>(3 * cells + 130 + likely_moves() / 2);
    widest_ = std::min(kWidestBeam, kMostBeamBytes / bytes_for_width);
  }

  [[nodiscard]] std::size_t width(int attempt) const {
    std::size_t width = kFirstBeamWidth;
    for (int i = 0; i < attempt && width < widest_; ++i) width += width / 2;
    return std::min(width, widest_);
  }

  /// How many attempts `work` pays for.
  [[nodiscard]] int attempts_within(double work) const {
    for (int count = 0;; ++count) {
      const double cost = static_cast<double>(width(count)) * static_cast<double>(likely_moves());
      if (cost > work) return count;
      if (width(count) == widest_) return count + static_cast<int>(std::min(work / cost, 1e6));
      work -= cost;
    }
  }

  /// `best` only ends it early, so what it finds does not depend on the other attempts.
  std::optional<Path> run(int attempt, const std::optional<Path>& best, const Control& control,
                          std::uint64_t& nodes) const {
    const bool backwards = attempt % 2 == 1;
    const Position position(backwards ? instance_.goal : instance_.board,
                            backwards ? instance_.board : instance_.goal);
    const bool repeats = attempt >= 2 && width(attempt - 2) == widest_;
    const fast::WideBeamPlan plan{
        .width = width(attempt),
        .most_moves = std::min(2 * likely_moves(), best ? std::ssize(*best) - 1 : INT64_MAX),
        .seed = static_cast<std::uint64_t>(repeats ? attempt : 0)};
    const fast::Appraisal appraisal(position.shape, position.blank_home);
    std::optional<Path> path = wide_beam_search(position, appraisal, plan, control, nodes);
    if (!path) return std::nullopt;
    path = position.on_users_board(std::move(*path));
    return backwards ? fast::reversed(*path) : path;
  }

 private:
  [[nodiscard]] std::int64_t likely_moves() const { return distance_ * 5 / 4 + 10; }

  const Instance& instance_;
  std::int64_t distance_;
  std::size_t widest_;
};

/// How many wide attempts may run side by side.
int wide_attempts_at_once(const Control& control) {
  const unsigned threads = thread_count(control);
  if (threads == 1) return 1;
  const std::uint64_t room = available_memory() / 2 / kMostBeamBytes;
  return static_cast<int>(std::clamp<std::uint64_t>(room, 1, threads));
}

}  // namespace

bool suits_wide_beam(Shape shape) {
  const auto [shorter, longer] = std::minmax(shape.rows, shape.columns);
  return shorter >= 3 && longer <= 4 * shorter && shape.cells() <= fast::Appraisal::kMostCells;
}

void improve(const Instance& instance, Aim aim, const Control& control, Attempts& attempts,
             std::uint64_t& nodes) {
  const BeamSeries series(instance);
  const int total = series.attempts_within(aim.work);
  std::optional<Path>& best = attempts.best;
  while (attempts.made < total && (!best || std::ssize(*best) > aim.lower_bound)) {
    const int first = attempts.made;
    const int at_once =
        series.width(first) < kWidthWorthThreads ? 1 : wide_attempts_at_once(control);
    // Any odd ones come first, so that the widest have company.
    std::vector<std::pair<std::optional<Path>, std::uint64_t>> found((total - first - 1) % at_once +
                                                                     1);
    const auto run = [&](std::size_t i) {
      found[i].first = series.run(first + static_cast<int>(i), best, control, found[i].second);
    };
    if (found.size() == 1) {
      run(0);
    } else {
      with_threads(control, [&] { tbb::parallel_for(std::size_t{0}, found.size(), run); });
    }
    for (auto& [path, expanded] : found) {
      if (path && (!best || path->size() < best->size())) best = std::move(path);
      nodes += expanded;
      ++attempts.made;
    }
    if (best) control.report({"moves in the best solution", best->size(), 0});
  }
}

}  // namespace quintet::puzzle
