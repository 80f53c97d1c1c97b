// Every pair of lanes up to length 6, against searches that know only the rules.

#include <gtest/gtest.h>

#include <map>
#include <queue>

#include "check/lane/generators.hpp"
#include "common/core/isa.hpp"
#include "lane/engine/support.hpp"

namespace quintet::test {
namespace {

/// Every lane that one rewrite gives or, if `together`, any rewrites of different cells.
std::vector<std::string> rewritten(const std::string& lane, bool together) {
  std::vector<std::string> results{lane};
  for (std::size_t cell = 0; cell + 1 < lane.size(); ++cell) {
    const std::string pair = lane.substr(cell, 2);
    if (pair != "XL" && pair != "RX") continue;
    for (std::size_t index = together ? results.size() : 1; index-- > 0;) {
      std::string next = results[index];
      if (next.substr(cell, 2) != pair) continue;
      std::swap(next[cell], next[cell + 1]);
      results.push_back(next);
    }
  }
  return results;
}

std::map<std::string, unsigned> distances_from(const std::string& start, bool together) {
  std::map<std::string, unsigned> distances{{start, 0}};
  for (std::queue<std::string> queue({start}); !queue.empty(); queue.pop()) {
    for (const std::string& next : rewritten(queue.front(), together)) {
      if (distances.emplace(next, distances[queue.front()] + 1).second) queue.push(next);
    }
  }
  return distances;
}

TEST(BruteForce, AnswersAndObstacles) {
  for (std::size_t length = 0; length <= 6; ++length) {
    const auto lanes = check::all_lanes(length);
    for (const std::string& start : lanes) {
      const auto reachable = distances_from(start, false);
      for (const std::string& end : lanes) {
        const bool expected = reachable.contains(end);
        ASSERT_EQ(lane::can_transform(start, end), expected) << start << ' ' << end;
        ASSERT_EQ(check::can_transform(start, end), expected) << start << ' ' << end;
        const auto obstacle = as_claim(lane::find_obstacle(start, end));
        ASSERT_NE(obstacle.has_value(), expected) << start << ' ' << end;
        ASSERT_EQ(obstacle, check::first_obstacle(start, end)) << start << ' ' << end;
      }
    }
  }
}

TEST(BruteForce, MovesRoundsAndPlans) {
  for (std::size_t length = 0; length <= 7; ++length) {
    for (const std::string& start : check::all_lanes(length)) {
      const auto rounds = distances_from(start, true);
      for (const auto& [end, moves] : distances_from(start, false)) {
        SCOPED_TRACE(testing::Message() << start << ' ' << end);
        const check::LanePlan plan = claimed_plan(start, end);
        ASSERT_EQ(plan.moves, moves);
        ASSERT_EQ(plan.rounds, rounds.at(end));
        ASSERT_NO_THROW(check::check_lane_plan(start, end, plan));
        ASSERT_TRUE(check::rounds_suffice(start, end, plan.rounds));
        ASSERT_TRUE(moves == 0 || !check::rounds_suffice(start, end, plan.rounds - 1));
      }
    }
  }
}

// Short lanes never fill a vector, so each pair is set where it straddles a block or two vectors.
TEST(BruteForce, EveryKernelAcrossItsBorders) {
  const auto lanes = check::all_lanes(4);
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    for (const std::size_t offset : {0, 14, 30, 45, 61, 62, 63, 126}) {
      std::string start(130, 'X');
      std::string end(130, 'X');
      for (const std::string& upper : lanes) {
        for (const std::string& lower : lanes) {
          ASSERT_EQ(
              lane::can_transform(start.replace(offset, 4, upper), end.replace(offset, 4, lower)),
              check::can_transform(upper, lower))
              << name_of(isa) << ' ' << offset << ' ' << upper << ' ' << lower;
        }
      }
    }
  }
}

}  // namespace
}  // namespace quintet::test
