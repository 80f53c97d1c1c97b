#include "check/lane/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <queue>
#include <string>
#include <utility>

namespace quintet::check {
namespace {

void require_equal_lengths(std::string_view start, std::string_view end) {
  if (start.size() == end.size()) return;
  throw Fault(fmt::format("strings of {} and {} letters have no answer", start.size(), end.size()));
}

/// `start` after `journeys`, each made in one go while all other tokens stand still.
std::string carry_out(std::string_view start, const std::vector<LanePlan::Journey>& journeys) {
  std::string lane(start);
  const std::vector<std::uint64_t> origins = token_positions(start);
  std::vector<std::uint64_t> now = origins;
  for (std::size_t step = 0; step < journeys.size(); ++step) {
    const std::uint64_t from = journeys[step].from;
    const std::uint64_t to = journeys[step].to;
    const auto fault = [&](std::string_view what) {
      return Fault(fmt::format("step {} of the plan, [{},{}], {}", step, from, to, what));
    };
    if (from >= lane.size() || to >= lane.size()) throw fault("is outside the string");
    if (lane[from] == 'X') throw fault("starts at an empty cell");
    if (from == to) throw fault("moves nothing");
    if ((lane[from] == 'R') != (from < to)) throw fault("goes the wrong way");
    const std::size_t k = std::ranges::lower_bound(origins, from) - origins.begin();
    if (start[from] == 'X' || now[k] != from) throw fault("moves a token a second time");
    if ((k > 0 && now[k - 1] >= to) || (k + 1 < now.size() && now[k + 1] <= to)) {
      throw fault("runs into another token");
    }
    now[k] = to;
    std::swap(lane[from], lane[to]);
  }
  return lane;
}

/// After t rounds, token k stands no further left than a token m <= t places ahead of it stood m
/// rounds earlier, plus m cells; and no schedule does better than to meet the worst such bound.
bool leftward_tokens_arrive(std::string_view start, std::string_view end, std::int64_t rounds) {
  const std::vector<std::uint64_t> from = token_positions(start);
  const std::vector<std::uint64_t> to = token_positions(end);
  std::priority_queue<std::pair<std::int64_t, std::int64_t>> ahead;  // from[j] - 2j, and j.
  for (std::int64_t k = 0; k < std::ssize(from); ++k) {
    if (from[k] <= to[k]) continue;
    ahead.emplace(static_cast<std::int64_t>(from[k]) - 2 * k, k);
    while (ahead.top().second < k - rounds) ahead.pop();
    if (ahead.top().first + 2 * k - rounds > static_cast<std::int64_t>(to[k])) return false;
  }
  return true;
}

void require_fewest_rounds(std::string_view start, std::string_view end, const LanePlan& plan) {
  constexpr std::uint64_t kAffordableMoves = 100'000'000;
  bool too_few = false;
  bool too_many = false;
  if (plan.moves <= kAffordableMoves) {
    const std::uint64_t fewest = rounds_step_by_step(start, end);
    too_few = plan.rounds < fewest;
    too_many = plan.rounds > fewest;
  } else {
    too_few = !rounds_suffice(start, end, plan.rounds);
    too_many = !too_few && rounds_suffice(start, end, plan.rounds - 1);
  }
  if (too_few) throw Fault(fmt::format("rounds is {}, but more are needed", plan.rounds));
  if (too_many) throw Fault(fmt::format("rounds is {}, but fewer are enough", plan.rounds));
}

std::string describe_obstacle(const LaneObstacle& obstacle) {
  const auto text = [](std::optional<std::uint64_t> cell) {
    return cell ? std::to_string(*cell) : "null";
  };
  return fmt::format("{} (start {}, end {})", obstacle.kind, text(obstacle.start),
                     text(obstacle.end));
}

}  // namespace

bool rounds_suffice(std::string_view start, std::string_view end, std::uint64_t rounds) {
  // No pair needs more rounds than it has cells.
  const auto capped = static_cast<std::int64_t>(std::min<std::uint64_t>(rounds, start.size()));
  return leftward_tokens_arrive(start, end, capped) &&
         leftward_tokens_arrive(std::string(start.rbegin(), start.rend()),
                                std::string(end.rbegin(), end.rend()), capped);
}

Verdict check_lane_plan(std::string_view start, std::string_view end, const LanePlan& plan) {
  require_equal_lengths(start, end);
  const std::string reached = carry_out(start, plan.journeys);
  if (reached != end) {
    const auto cell = std::ranges::mismatch(reached, end).in1 - reached.begin();
    throw Fault(fmt::format("the plan leaves {} at index {}, where END has {}", reached[cell], cell,
                            end[cell]));
  }
  __uint128_t moves = 0;
  for (const auto [from, to] : plan.journeys) moves += std::max(from, to) - std::min(from, to);
  if (moves != plan.moves) {
    throw Fault(fmt::format("moves is {}, but the plan makes {}", plan.moves, moves));
  }
  require_fewest_rounds(start, end, plan);
  return {{"the plan can be carried out and ends at END", fmt::format("moves is {}", moves),
           fmt::format("rounds is {} and cannot be less", plan.rounds)}};
}

Verdict check_lane_obstacle(std::string_view start, std::string_view end,
                            const LaneObstacle& obstacle) {
  require_equal_lengths(start, end);
  const std::optional<LaneObstacle> first = first_obstacle(start, end);
  if (!first) throw Fault("the answer is false, but START can become END");
  if (*first != obstacle) {
    throw Fault(fmt::format("the first obstacle is {}, not {}", describe_obstacle(*first),
                            describe_obstacle(obstacle)));
  }
  return {{fmt::format("the obstacle, {}, is real and the first", describe_obstacle(obstacle))}};
}

}  // namespace quintet::check
