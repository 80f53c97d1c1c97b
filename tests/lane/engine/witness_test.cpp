#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "check/lane/generators.hpp"
#include "lane/engine/support.hpp"

namespace quintet::test {
namespace {

using Journeys = std::vector<check::LanePlan::Journey>;

std::string plan_fault(std::string_view start, std::string_view end, const check::LanePlan& plan) {
  try {
    check::check_lane_plan(start, end, plan);
  } catch (const check::Fault& fault) {
    return fault.what();
  }
  return "";
}

/// Makes the journeys one rewrite at a time.
bool replays(std::string lane, const std::string& end, const Journeys& journeys) {
  for (auto [cell, to] : journeys) {
    for (; cell != to; cell += cell < to ? 1 : -1) {
      const std::size_t left = cell < to ? cell : cell - 1;
      if (lane.substr(left, 2) != (cell < to ? "RX" : "XL")) return false;
      std::swap(lane[left], lane[left + 1]);
    }
  }
  return lane == end;
}

TEST(Witness, EachFaultOfAPlanIsNamed) {
  const auto fault = [](Journeys journeys, unsigned moves = 4, unsigned rounds = 3) {
    return plan_fault("RRXX", "XXRR", {std::move(journeys), moves, rounds});
  };
  using testing::HasSubstr;
  EXPECT_EQ(fault({{1, 3}, {0, 2}}), "");
  EXPECT_THAT(fault({{0, 2}, {1, 3}}), HasSubstr("step 0 of the plan, [0,2], runs into"));
  EXPECT_THAT(fault({{1, 4}}), HasSubstr("outside"));
  EXPECT_THAT(fault({{2, 3}}), HasSubstr("empty cell"));
  EXPECT_THAT(fault({{1, 1}}), HasSubstr("moves nothing"));
  EXPECT_THAT(fault({{1, 0}}), HasSubstr("wrong way"));
  EXPECT_THAT(fault({{1, 2}, {2, 3}, {0, 2}}), HasSubstr("second time"));
  EXPECT_THAT(fault({{1, 3}, {0, 1}, {1, 2}}), HasSubstr("second time"));
  EXPECT_THAT(fault({{1, 3}}), HasSubstr("leaves R at index 0"));
  EXPECT_THAT(fault({{1, 3}, {0, 2}}, 5), HasSubstr("the plan makes 4"));
  EXPECT_THAT(fault({{1, 3}, {0, 2}}, 4, 2), HasSubstr("more are needed"));
  EXPECT_THAT(fault({{1, 3}, {0, 2}}, 4, 4), HasSubstr("fewer are enough"));
  EXPECT_THAT(plan_fault("RX", "RXX", {}), HasSubstr("no answer"));
}

TEST(Witness, EveryAlteredPlanIsRejected) {
  check::Random random(3);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto pair = check::reachable_lanes(random, random.between(1, 40));
    const check::LanePlan truth = claimed_plan(pair.start, pair.end);
    const auto accepts = [&](auto alter) {
      check::LanePlan plan = truth;
      alter(plan);
      return plan_fault(pair.start, pair.end, plan).empty();
    };
    SCOPED_TRACE(pair.start + ' ' + pair.end);
    ASSERT_TRUE(accepts([](auto&) {}));
    const int change = random.chance(0.5) ? 1 : -1;
    ASSERT_FALSE(accepts([&](auto& plan) { plan.moves += change; }));
    ASSERT_FALSE(accepts([&](auto& plan) { plan.rounds += change; }));
    ASSERT_THROW(check::check_lane_obstacle(pair.start, pair.end, {"order", 0, 0}), check::Fault);
    if (truth.journeys.empty()) continue;

    const std::size_t step = random.below(truth.journeys.size());
    ASSERT_FALSE(accepts([&](auto& plan) { plan.journeys[step].from += change; }));
    ASSERT_FALSE(accepts([&](auto& plan) { plan.journeys[step].to += change; }));
    ASSERT_FALSE(accepts([&](auto& plan) { plan.journeys.push_back(truth.journeys[step]); }));
    ASSERT_FALSE(accepts([&](auto& plan) { plan.journeys.erase(plan.journeys.begin() + step); }));
    // Another order is right exactly when it can be carried out.
    Journeys reordered = truth.journeys;
    std::swap(reordered[step], reordered[random.below(reordered.size())]);
    ASSERT_EQ(accepts([&](auto& plan) { plan.journeys = reordered; }),
              replays(pair.start, pair.end, reordered));
  }
}

TEST(Witness, RoundsAreProvedWhereStepsAreTooManyToMake) {
  const std::string start = std::string(20'000, 'R') + std::string(20'000, 'X');
  const std::string end(start.rbegin(), start.rend());
  check::LanePlan plan = claimed_plan(start, end);
  EXPECT_EQ(plan_fault(start, end, plan), "");
  for (const std::uint64_t rounds :
       {std::uint64_t{0}, plan.rounds - 1, plan.rounds + 1, UINT64_MAX}) {
    plan.rounds = rounds;
    EXPECT_THAT(plan_fault(start, end, plan), testing::StartsWith("rounds is"));
  }
}

TEST(Witness, EveryAlteredObstacleIsRejected) {
  check::Random random(4);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto [start, end] = check::nearly_reachable_lanes(random, random.between(1, 40));
    const auto truth = as_claim(lane::find_obstacle(start, end));
    if (!truth) continue;
    ASSERT_NO_THROW(check::check_lane_obstacle(start, end, *truth));
    ASSERT_NE(plan_fault(start, end, {}), "");
    std::vector<check::LaneObstacle> altered(4, *truth);
    altered[0].kind = truth->kind == "order" ? "direction" : "order";
    altered[1].start = truth->start.value_or(0) + 1;
    altered[2].end = truth->end.value_or(0) + 1;
    (truth->start ? altered[3].start : altered[3].end).reset();
    for (const check::LaneObstacle& obstacle : altered) {
      ASSERT_THROW(check::check_lane_obstacle(start, end, obstacle), check::Fault);
    }
  }
}

}  // namespace
}  // namespace quintet::test
