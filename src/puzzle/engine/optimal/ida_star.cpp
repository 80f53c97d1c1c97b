#include "puzzle/engine/optimal/ida_star.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <string>
#include <utility>

#include "common/core/parallel.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/engine/play.hpp"

namespace quintet::puzzle {
namespace {

/// About how many times more nodes each length takes than the one before.
constexpr std::uint64_t kGrowth = 6;
/// Below this, a length is not worth splitting among threads.
constexpr std::uint64_t kLeastNodesForThreads = 50'000;
/// Above this, a board is worth stopping the rest of a batch for.
constexpr std::uint64_t kMostNodesAlone = 2'000'000;
/// Even a perfect table expands a few nodes for each move.
constexpr std::uint64_t kUnavoidableNodesForMove = 8;
constexpr double kShortestFallback = 0.01;
constexpr double kLongestFallback = 2;
constexpr double kFallbackWhenCancelled = 0.1;
constexpr double kLastFallbackLeeway = 4;
/// Even the plainest solution takes this long for each step of the Manhattan distance.
constexpr double kFallbackSecondsForStep = 300e-9;

}  // namespace

IdaStar::IdaStar(const Instance& instance, double repeats, BatchContext& context)
    : instance_(instance),
      repeats_(repeats),
      context_(context),
      position_(instance.board, instance.goal),
      selector_(context.loader.of(position_)),
      solution_{.solvable = true},
      fallback_time_(context.time_limit / 2 -
                     kFallbackSecondsForStep *
                         static_cast<double>(manhattan_distance(instance.board, instance.goal))) {}

bool IdaStar::try_alone() {
  deepen(true);
  seconds_before_ = seconds_used();
  return solution_.optimal;
}

void IdaStar::finish() {
  turn_ = {};
  Control building = context_.control;
  building.cancelled = [this] { return must_stop(); };
  while (!solution_.optimal && !must_stop()) {
    context_.loader.upgrade(selector_, table_budget(), building);
    deepen(false);
  }
  if (!solution_.optimal) settle_for_best_found();
}

/// Tries one length after another, until one is solved or something must change.
void IdaStar::deepen(bool alone) {
  const SharedClock::Share share(context_.clock, solution_.seconds);
  const Control& control = context_.control;
  const std::unique_ptr<Search> search = selector_.make_search(position_);
  solution_.lower_bound = std::max<std::int64_t>(solution_.lower_bound, search->estimate());
  while (!must_stop()) {
    if (!alone && control.on_progress) {
      const std::string task = fmt::format("searching for {} moves", solution_.lower_bound);
      control.report({task, solution_.nodes, 0});
    }
    try_next_length(*search, alone ? 1 : thread_count(control));
    if (solution_.optimal || (alone && expected_nodes() > kMostNodesAlone) ||
        selector_.can_afford_more(table_budget())) {
      return;
    }
  }
}

void IdaStar::try_next_length(Search& search, unsigned threads) {
  const auto length = static_cast<int>(solution_.lower_bound);
  std::uint64_t nodes = 0;
  // On a large board one length can take vastly more than the one before. If that happens on a
  // single thread, the length is begun again with a better idea of its size.
  const bool seems_small =
      expected_nodes() <= (threads == 1 ? kMostNodesAlone : kLeastNodesForThreads);
  bool overran = false;
  const Stop stop = [&] {
    if (seems_small) overran = nodes > 2 * kMostNodesAlone;
    return overran || must_stop();
  };
  const std::optional<Path> path =
      seems_small ? search.complete({}, length, stop, nodes)
                  : complete_in_parallel(search, length, threads, expected_nodes(), stop, nodes);
  solution_.nodes += nodes;
  last_nodes_ = overran ? nodes : nodes - std::min(nodes, kUnavoidableNodesForMove * length);
  selector_.add_work(last_nodes_);
  if (path) {
    write_moves(instance_.board, position_.on_users_board(*path), solution_);
    solution_.optimal = true;
  } else if (!stopped_ && !overran) {
    solution_.lower_bound += 2;  // All solutions have the same parity.
  }
}

std::uint64_t IdaStar::expected_nodes() const { return kGrowth * last_nodes_; }

/// The seconds of one core that larger tables are worth, and that the time limit leaves for them.
double IdaStar::table_budget() const {
  if (last_nodes_ == 0) return 0;
  const double demand = selector_.demand(expected_nodes(), repeats_);
  if (context_.time_limit == 0) return demand;
  return std::min(demand, context_.time_limit - seconds_used());
}

/// Called from any thread. Halfway to the time limit, one caller also works out the solution to
/// fall back on, so that nothing is left to do once the limit is reached.
bool IdaStar::must_stop() {
  if (context_.is_cancelled()) stopped_ = true;
  const double limit = context_.time_limit;
  if (stopped_ || limit == 0) return stopped_;
  if (seconds_used() > fallback_time_ && !fallback_begun_.exchange(true)) {
    const double seconds =
        std::clamp((limit - seconds_used()) / 4, kShortestFallback, kLongestFallback);
    const Stop too_late = [&] { return seconds_used() >= limit || context_.is_cancelled(); };
    tbb::this_task_arena::isolate([&] { find_fallback(seconds, too_late); });
  }
  if (seconds_used() >= limit) stopped_ = true;
  return stopped_;
}

/// The fast solver plans its effort, and on a large, nearly solved board it takes far longer than
/// planned. So its search is given up, and nothing found, once it is `too_late`.
void IdaStar::find_fallback(double seconds, const Stop& too_late) {
  try {
    fallback_ = solve_fast_within(instance_.board, instance_.goal, seconds,
                                  {.threads = 1, .cancelled = too_late});
  } catch (const Cancelled&) {
    fallback_.reset();
  }
}

void IdaStar::settle_for_best_found() {
  const SharedClock::Share share(context_.clock, solution_.seconds);
  if (!fallback_) {
    const double seconds = context_.cancelled ? kFallbackWhenCancelled : kShortestFallback;
    const Stopwatch watch;
    find_fallback(seconds, [&] { return watch.seconds() > kLastFallbackLeeway * seconds; });
  }
  if (!fallback_) fallback_ = solve_fast_within(instance_.board, instance_.goal, 0);
  solution_.tiles = std::move(fallback_->tiles);
  solution_.moves = std::move(fallback_->moves);
  solution_.lower_bound = std::max(solution_.lower_bound, fallback_->lower_bound);
  solution_.optimal = solution_.length() == solution_.lower_bound;
}

}  // namespace quintet::puzzle
