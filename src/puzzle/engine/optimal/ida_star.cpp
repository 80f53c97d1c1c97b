#include "puzzle/engine/optimal/ida_star.hpp"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/parallel.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/engine/optimal/round.hpp"
#include "puzzle/engine/optimal/shortcut.hpp"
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
/// The beam search gets this share of a round's work before the round is run.
constexpr double kShortcutShare = 0.15;
constexpr double kLatestFallback = 5;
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
      monitor_(state_, context.checkpoint, context.control),
      fallback_time_(kLatestFallback) {
  const std::int64_t distance = manhattan_distance(instance.board, instance.goal);
  state_.lower_bound = distance;
  if (context.time_limit > 0) {
    const double plainest = kFallbackSecondsForStep * static_cast<double>(distance);
    fallback_time_ = std::min(fallback_time_, context.time_limit / 2 - plainest);
  }
  if (context.checkpoint == nullptr) return;
  state_ = context.checkpoint->read().value_or(state_);
  last_nodes_ = state_.nodes / kGrowth;
  just_resumed_ = state_.nodes > 0;
  // A file that cannot be written is better known now than after hours.
  if (!is_solved()) context.checkpoint->write(state_);
}

bool IdaStar::try_alone() {
  if (!is_solved() && expected_nodes() <= kMostNodesAlone) deepen(true);
  seconds_before_ = seconds_used();
  return is_solved();
}

void IdaStar::finish() {
  turn_ = {};
  Control building = context_.control;
  building.cancelled = [this] { return must_stop(); };
  while (!is_solved() && !must_stop()) {
    context_.loader.upgrade(selector_, table_budget(), building);
    deepen(false);
  }
}

Solution IdaStar::take_solution() {
  if (!is_solved()) {
    // The fallback is not saved unless it ends the search, so that it does not change the moves.
    monitor_.save();
    settle_for_best_found();
  }
  if (is_solved()) monitor_.save();
  Solution solution{.solvable = true,
                    .optimal = is_solved(),
                    .lower_bound = state_.lower_bound,
                    .nodes = state_.nodes,
                    .seconds = seconds_};
  if (const auto& best = state_.attempts.best) write_moves(instance_.board, *best, solution);
  return solution;
}

bool IdaStar::is_solved() const {
  return state_.attempts.best && std::ssize(*state_.attempts.best) == state_.lower_bound;
}

/// Tries one length after another, until one is solved or something must change.
void IdaStar::deepen(bool alone) {
  const SharedClock::Share share(context_.clock, seconds_);
  const std::unique_ptr<Search> search = selector_.make_search(position_);
  if (search->estimate() > state_.lower_bound) {
    state_.lower_bound = search->estimate();
    state_.front.clear();
  }
  while (!is_solved() && !must_stop()) {
    // A beam search that is stopped saves nothing, so short runs that began with one would stall.
    if (!std::exchange(just_resumed_, false)) {
      try_shortcut(kShortcutShare * static_cast<double>(expected_nodes()), alone);
    }
    if (!is_solved()) run_round(*search, alone);
    if ((alone && expected_nodes() > kMostNodesAlone) ||
        selector_.can_afford_more(table_budget())) {
      return;
    }
  }
}

/// Looks for a solution as short as the bound by beam search: see shortcut.hpp.
void IdaStar::try_shortcut(double most_work, bool alone) {
  if (!has_shortcut(position_.shape)) return;
  if (!conflict_bound_) conflict_bound_ = make_conflict_search(position_)->estimate();
  const auto limit = shortcut_work(position_.shape, state_.lower_bound, *conflict_bound_);
  const unsigned threads = alone ? 1 : thread_count(context_.control);
  if (!alone && limit > 0) monitor_.report();
  try {
    improve(instance_, {std::min(most_work, static_cast<double>(limit)), state_.lower_bound},
            {.threads = threads, .cancelled = [this] { return must_stop(); }}, state_.attempts,
            state_.nodes);
  } catch (const Cancelled&) {
    stopped_ = true;
  }
}

/// Goes on with the length of the bound. A length can take vastly more than the one before. It is
/// then put aside, to be taken up again with more threads or larger tables.
void IdaStar::run_round(const Search& search, bool alone) {
  const auto length = static_cast<int>(state_.lower_bound);
  const std::uint64_t expected = expected_nodes();
  const std::uint64_t most_nodes = 2 * std::max(expected, kMostNodesAlone);
  const unsigned threads = alone ? 1 : thread_count(context_.control);
  Round round(search, length, state_.front, expected);
  if (!alone) monitor_.begin_round(round, search, expected);
  const std::optional<Path> path = round.run(expected <= kLeastNodesForThreads ? 1 : threads, [&] {
    return round.nodes() > most_nodes || must_stop();
  });
  monitor_.end_round();

  state_.nodes += round.nodes();
  last_nodes_ = round.nodes() - std::min(round.nodes(), kUnavoidableNodesForMove * length);
  selector_.add_work(last_nodes_);
  const std::optional<Path> front = round.front();
  // The end of a round that was put aside may be little of it.
  if (!state_.front.empty()) last_nodes_ = std::max(last_nodes_, expected / kGrowth);
  state_.front = front.value_or(Path());
  if (!front) state_.lower_bound += 2;  // All solutions have the same parity.
  if (!path) return;
  try_shortcut(INFINITY, alone);
  if (!is_solved()) state_.attempts.best = position_.on_users_board(*path);
}

std::uint64_t IdaStar::expected_nodes() const { return kGrowth * last_nodes_; }

/// The seconds of one core that larger tables are worth, and that the time limit leaves for them.
double IdaStar::table_budget() const {
  if (last_nodes_ == 0) return 0;
  const double demand = selector_.demand(expected_nodes(), repeats_);
  if (context_.time_limit == 0) return demand;
  return std::min(demand, context_.time_limit - seconds_used());
}

/// Called from any thread. After a while, and at the latest halfway to the time limit, one caller
/// also works out the solution to fall back on, so that nothing is left to do at the limit.
bool IdaStar::must_stop() {
  if (context_.is_cancelled()) stopped_ = true;
  if (stopped_) return true;
  monitor_.tick();
  const double limit = context_.time_limit > 0 ? context_.time_limit : INFINITY;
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
    monitor_.note_solution(fallback_->length());
  } catch (const Cancelled&) {
    fallback_.reset();
  }
}

void IdaStar::settle_for_best_found() {
  const SharedClock::Share share(context_.clock, seconds_);
  if (!fallback_) {
    const double seconds = context_.cancelled ? kFallbackWhenCancelled : kShortestFallback;
    const Stopwatch watch;
    find_fallback(seconds, [&] { return watch.seconds() > kLastFallbackLeeway * seconds; });
  }
  if (!fallback_) fallback_ = solve_fast_within(instance_.board, instance_.goal, 0);
  std::optional<Path>& best = state_.attempts.best;
  if (!best || fallback_->length() < std::ssize(*best)) {
    best = path_of(instance_.board, fallback_->moves);
  }
}

}  // namespace quintet::puzzle
