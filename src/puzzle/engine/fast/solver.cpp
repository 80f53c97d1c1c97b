#include "puzzle/engine/fast/solver.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "common/core/parallel.hpp"
#include "common/core/stopwatch.hpp"
#include "puzzle/engine/fast/attempt.hpp"
#include "puzzle/engine/fast/improve.hpp"
#include "puzzle/engine/play.hpp"

namespace quintet::puzzle {
namespace fast {
namespace {

// Work is counted in boards expanded.
constexpr double kWorkASecond = 8e6;
constexpr std::int64_t kWorkWorthThreads = 1'000'000;
/// A second attempt is made only if each can have a beam this wide.
constexpr int kAmpleWidth = 300;
constexpr int kSeries = 4;
constexpr int kMostAttempts = 64;
constexpr int kRelaxationConvexity = 4;
/// Up to this size, the wide beam makes better use of the time than the other. These are the shares
/// of the full work that the other beam gets then, and both together by default.
constexpr int kMostCellsForWideBeam = 64;
constexpr double kShareBesideWideBeam = 0.2;
constexpr double kShareWithWideBeam = 0.75;
/// It bounds the memory of one attempt.
constexpr std::int64_t kMostTotalWidth = 1'000'000;

/// Attempts that run one after another, since each learns from those before.
struct Series {
  bool descends = false;   ///< Or else it relaxes.
  bool backwards = false;  ///< From the goal to the board.
  int convexity = 0;
  int attempts = 1;
  Effort effort{};
};

struct Found {
  std::optional<Path> path{};
  std::uint64_t nodes = 0;

  void add(Found other) {
    nodes += other.nodes;
    if (!path || other.path->size() < path->size()) path = std::move(other.path);
  }
};

struct Task {
  const Board& board;
  const Board& goal;
  std::int64_t distance;  ///< Manhattan.
  const Control& control;

  [[nodiscard]] std::int64_t likely_moves() const { return 2 * distance + 40; }
  [[nodiscard]] bool is_shortest(const Found& found) const {
    return found.path && std::ssize(*found.path) == distance;
  }
};

Found run_series(const Task& task, const Series& series, std::uint64_t seed) {
  const TileCosts costs(series.convexity);
  const Board& from = series.backwards ? task.goal : task.board;
  const Board& to = series.backwards ? task.board : task.goal;
  std::vector<Cell> left_behind;
  Found found;
  for (int i = 0; i < series.attempts && !task.is_shortest(found); ++i) {
    if (i > 0 && std::cmp_greater(found.nodes, series.attempts * series.effort.work)) break;
    Attempt attempt(from, to, series.effort, seed << 8 | i, task.control);
    if (series.descends) {
      attempt.descend(costs, left_behind);
    } else if (series.effort.width > 0) {
      attempt.relax(costs);
    }
    Path path = attempt.finish();
    found.add({series.backwards ? reversed(path) : std::move(path), attempt.nodes()});
  }
  return found;
}

std::vector<Series> plan(const Task& task, std::int64_t work) {
  const std::int64_t total_width = work / task.likely_moves();
  if (total_width < Effort::kLeastWidth) return {Series{}};

  // The limits are from measurements. Descent wins on boards up to about 8x8 if its beam is wide,
  // and on any board whose misplaced tiles are near their homes. Where it is close, both are tried.
  const double mean_distance =
      static_cast<double>(task.distance) / std::max(1, Grid(task.board, task.goal).misplaced());
  const bool is_wide = total_width >= kSeries * kAmpleWidth;
  const bool descends = mean_distance < (is_wide ? 7.5 : 4);
  const bool relaxes = mean_distance >= (is_wide ? 5.5 : total_width >= kAmpleWidth ? 4 : 2.5);
  // Only on a nearly solved board does an attempt learn much from those before.
  const bool learns = task.board.cells() > 36 && mean_distance < 3;
  const auto attempts = static_cast<int>(
      std::clamp<std::int64_t>(total_width / kAmpleWidth, 1, learns ? kMostAttempts : kSeries));
  const Effort effort{static_cast<int>(total_width / attempts), work / attempts};

  std::vector<Series> all(std::min(attempts, kSeries));
  for (int i = 0; i < std::ssize(all); ++i) {
    const bool descending = !relaxes || (descends && i >= 2);
    all[i] = {.descends = descending,
              .backwards = i % 2 == 1,
              .convexity = descending ? (learns ? 1 : 2) + i / 2 : kRelaxationConvexity,
              .attempts = attempts / static_cast<int>(all.size()),
              .effort = effort};
  }
  return all;
}

Found search(const Task& task, std::int64_t work, std::uint64_t seed) {
  if (task.board.rows() == 1 || task.board.columns() == 1) {
    const Move forward = task.board.rows() == 1 ? kBlankRight : kBlankDown;
    const int steps = task.goal.blank() - task.board.blank();
    return {Path(std::abs(steps), steps > 0 ? forward : undoing(forward))};
  }
  const std::vector<Series> all = plan(task, work);
  std::vector<Found> results(all.size());
  const auto run = [&](std::size_t i) {
    results[i] = run_series(task, all[i], seed * kSeries + i);
  };
  if (work >= kWorkWorthThreads && all.size() > 1 && task.control.threads != 1) {
    with_threads(task.control, [&] { tbb::parallel_for(std::size_t{0}, all.size(), run); });
  } else {
    for (std::size_t i = 0; i < all.size(); ++i) run(i);
  }
  Found found;
  for (Found& result : results) found.add(std::move(result));
  // Placing tiles one by one takes about four times the distance, which a search can fail to beat.
  if (all[0].effort.width > 0 && std::ssize(*found.path) > 3 * task.distance) {
    found.add(run_series(task, {}, 0));
  }
  return found;
}

// This comes to milliseconds on a small board and a second or two at 10x10, and then rises slowly.
std::int64_t full_work(std::int64_t distance) {
  return std::min<std::int64_t>(
      {200 * (distance + 10) * (distance + 10), 11'000'000 + 80 * distance, 120'000'000});
}

/// How many boards a wide beam expands in the time that the other takes for one.
double wide_beam_speed(Shape shape) { return 100.0 / (48 + shape.cells()); }

/// Small boards get ever wider beams, and the others ever longer searches from the start. Either
/// way, more `work` only adds to what less would have tried.
void spend_more(const Task& task, double work, Found& found) {
  const Shape shape{task.board.rows(), task.board.columns()};
  if (std::min(shape.rows, shape.columns) == 1) return;
  if (suits_wide_beam(shape)) {
    Attempts attempts{.best = std::move(found.path)};
    improve({task.board, task.goal}, {work * wide_beam_speed(shape), task.distance}, task.control,
            attempts, found.nodes);
    found.path = std::move(attempts.best);
    return;
  }
  std::int64_t next = full_work(task.distance);
  for (std::uint64_t seed = 1; !task.is_shortest(found); ++seed) {
    next = std::min(2 * next, kMostTotalWidth * task.likely_moves());
    work -= static_cast<double>(next);
    if (work < 0) break;
    found.add(search(task, next, seed));
  }
}

Found search_within(const Task& task, const FastBudget& budget) {
  const Shape shape{task.board.rows(), task.board.columns()};
  const bool is_small = suits_wide_beam(shape) && shape.cells() <= kMostCellsForWideBeam;
  const auto full = static_cast<double>(full_work(task.distance));
  const double usual = is_small ? kShareWithWideBeam * full : full;
  const double asked = budget.effort ? *budget.effort * kWorkASecond : usual;
  const double work = std::max(0.0, std::min(asked, budget.most_seconds * kWorkASecond));
  const double first_work = std::min(work, is_small ? kShareBesideWideBeam * full : full);
  Found found = search(task, static_cast<std::int64_t>(first_work), 0);
  spend_more(task, work - first_work, found);
  return found;
}

}  // namespace
}  // namespace fast

Solution solve_fast_on(const Board& board, const Board& goal, const FastBudget& budget,
                       const Control& control) {
  if (budget.effort && !(*budget.effort >= 0 && std::isfinite(*budget.effort))) {
    throw InputError("the effort must be a number of seconds");
  }
  const Stopwatch stopwatch;
  Solution solution{.solvable = is_solvable(board, goal), .optimal = true};
  if (solution.solvable) {
    const fast::Task task{board, goal, manhattan_distance(board, goal), control};
    const fast::Found found = search_within(task, budget);
    write_moves(board, *found.path, solution);
    solution.optimal = task.is_shortest(found);
    solution.lower_bound = task.distance;
    solution.nodes = found.nodes;
  }
  solution.seconds = stopwatch.seconds();
  return solution;
}

Solution solve_fast(const Board& board, const Board& goal, const Control& control) {
  return solve_fast_on(board, goal, {}, control);
}

Solution solve_with_effort(const Board& board, const Board& goal, double effort,
                           const Control& control) {
  return solve_fast_on(board, goal, {.effort = effort}, control);
}

Solution solve_fast_within(const Board& board, const Board& goal, double seconds,
                           const Control& control) {
  return solve_fast_on(board, goal, {.most_seconds = seconds}, control);
}

}  // namespace quintet::puzzle
