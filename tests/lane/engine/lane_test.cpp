#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "check/lane/generators.hpp"
#include "common/core/isa.hpp"
#include "lane/engine/effort_counter.hpp"
#include "lane/engine/scan.hpp"
#include "lane/engine/support.hpp"

namespace quintet::test {
namespace {

using testing::HasSubstr;

std::string respelled(check::Random& random, std::string lane) {
  for (char& cell : lane) {
    cell = cell == 'X' ? "Xx_."[random.below(4)] : static_cast<char>(cell | random.below(2) << 5);
  }
  return lane;
}

TEST(Lane, TheProblemsExample) {
  EXPECT_TRUE(lane::can_transform("RXXLRXRXL", "XRLXXRRLX"));
  const lane::Effort effort = lane::measure("RXXLRXRXL", "XRLXXRRLX");
  EXPECT_EQ(effort.moves, 4U);
  EXPECT_EQ(effort.rounds, 1U);
  EXPECT_EQ(lane::plan("RXXLRXRXL", "XRLXXRRLX"),
            (std::vector<lane::Move>{{0, 1}, {3, 2}, {4, 5}, {8, 7}}));
}

TEST(Lane, TheObstacleIsTheFirstTokenThatFails) {
  using Kind = lane::Obstacle::Kind;
  EXPECT_EQ(lane::find_obstacle("RXXL", "XLRX"), (lane::Obstacle{Kind::order, 0, 1}));
  EXPECT_EQ(lane::find_obstacle("LXR", "XLX"), (lane::Obstacle{Kind::direction, 0, 1}));
  EXPECT_EQ(lane::find_obstacle("RRL", "XXR"), (lane::Obstacle{Kind::count, 1, {}}));
  EXPECT_EQ(lane::find_obstacle("X", "L"), (lane::Obstacle{Kind::count, {}, 0}));
  EXPECT_THAT(refusal([] { lane::measure("X", "L"); }), HasSubstr("index 0 of END"));
  EXPECT_THAT(refusal([] { lane::plan("LX", "XL"); }), HasSubstr("index 0 of START"));
}

TEST(Lane, EveryKernelAgreesWithTheReferenceInAnySpellingAndPieces) {
  check::Random random(1);
  int reachable = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const auto [start, end] = check::nearly_reachable_lanes(random, random.between(1, 2500));
    const bool expected = check::can_transform(start, end);
    reachable += expected ? 1 : 0;
    const std::string upper = respelled(random, start);
    const std::string lower = respelled(random, end);
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      ASSERT_EQ(lane::can_transform(upper, lower), expected) << name_of(isa) << ' ' << trial;
      ASSERT_EQ(lane::can_transform(in_pieces(upper, 1), in_pieces(lower, trial)), expected);
    }
    ASSERT_EQ(as_claim(lane::find_obstacle(in_pieces(upper, trial), lower)),
              check::first_obstacle(start, end));
  }
  EXPECT_GT(reachable, 500);
  EXPECT_LT(reachable, 2500);
}

TEST(Lane, BalancesPastAByteKeepTheirSign) {
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    for (std::size_t count = 1; count < 70'000; count += count < 300 ? 1 : count) {
      const std::string gap(count, 'X');
      const std::string lefts(count, 'L');
      const std::string rights(count, 'R');
      ASSERT_TRUE(lane::can_transform(rights + gap, gap + rights));
      ASSERT_TRUE(lane::can_transform(gap + lefts, lefts + gap));
      ASSERT_FALSE(lane::can_transform(gap + rights, rights + gap));
      ASSERT_FALSE(lane::can_transform(lefts + gap, gap + lefts));
      ASSERT_FALSE(lane::can_transform(rights + 'L' += gap, gap + 'L' += rights));
      ASSERT_FALSE(lane::can_transform(gap + 'R' += lefts, lefts + 'R' += gap));
      ASSERT_FALSE(lane::can_transform(rights + gap, gap + gap));
    }
  }
}

TEST(Lane, EveryKernelTakesExactlyTheEightLetters) {
  const std::string empty(131, 'X');
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    for (int byte = 0; byte < 256; ++byte) {
      for (const std::size_t index : {0, 47, 127, 130}) {
        std::string odd = empty;
        odd[index] = static_cast<char>(byte);
        const bool letter = std::string_view("LRXlrx_.").find(odd[index]) != std::string::npos;
        const std::string expected = letter ? "nothing" : "at index " + std::to_string(index) + ";";
        ASSERT_THAT(refusal([&] { lane::can_transform(odd, empty); }), HasSubstr(expected));
        ASSERT_THAT(refusal([&] { lane::can_transform(empty, odd); }), HasSubstr(expected));
      }
    }
  }
}

TEST(Lane, BadInputIsFoundPastTheFirstObstacle) {
  const std::string gap(3'000'000, 'X');
  const std::string start = "LX" + gap;
  const std::string end = "XL" + gap;
  const auto refusals = [](const std::string& upper, const std::string& lower) {
    return std::vector{refusal([&] { lane::can_transform(upper, lower); }),
                       refusal([&] { lane::find_obstacle(upper, lower); }),
                       refusal([&] { lane::measure(upper, lower); })};
  };
  using testing::Each;
  EXPECT_THAT(refusals(start + "Q", end + "X"), Each(HasSubstr("START has 'Q' at index 3000002")));
  EXPECT_THAT(refusals(start, end + "X\n"),
              Each(HasSubstr("END has the byte 0x0A at index 3000003")));
  EXPECT_THAT(refusals(start, end + "X"), Each(HasSubstr("3000002 letters and END has 3000003")));
}

TEST(Lane, LongPlansAndRoundsHold) {
  check::Random random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto [start, end] = check::reachable_lanes(random, random.between(1, 40 + 3 * trial));
    const check::LanePlan plan = claimed_plan(start, end);
    ASSERT_NO_THROW(check::check_lane_plan(start, end, plan)) << start << ' ' << end;
    ASSERT_TRUE(check::rounds_suffice(start, end, plan.rounds));
    ASSERT_TRUE(plan.moves == 0 || !check::rounds_suffice(start, end, plan.rounds - 1));
  }
}

TEST(Lane, AMillionTokensCrossAMillionCells) {
  const std::string gap(1'000'000, 'X');
  const std::string rights(1'000'000, 'R');
  const lane::Effort effort = lane::measure(rights + gap, gap + rights);
  EXPECT_EQ(lane::to_string(effort.moves), "1000000000000");
  EXPECT_EQ(effort.rounds, 1'999'999U);
}

TEST(Lane, MovesAreExactPast64Bits) {
  constexpr std::uint64_t kFar = std::uint64_t{1} << 62;
  lane::EffortCounter counter;
  for (std::uint64_t token = 0; token < 5; ++token) counter.add({token, token + kFar + 1});
  EXPECT_EQ(lane::to_string(counter.effort().moves), "23058430092136939525");
  EXPECT_EQ(counter.effort().rounds, kFar + 5);
}

TEST(Lane, TheColumnsAfterABorderGiveAwayItsBalance) {
  check::Random random(5);
  for (const double empty : {0.1, 0.5, 0.9}) {
    const std::string start = check::random_lane(random, 2000, empty);
    const std::string end = check::random_reachable(random, start);
    for (std::size_t border = 0; border < 1000; ++border) {
      ASSERT_EQ(lane::guess_opening_balance(start.substr(border), end.substr(border)),
                lane::scan_columns({}, start.substr(0, border), end.substr(0, border)).balance)
          << border;
    }
  }
}

TEST(Lane, AnEndlessStreamCanBeCancelled) {
  const lane::Letters endless([] { return std::string_view("XXRL"); });
  int polls = 0;
  const Control control{.cancelled = [&] { return ++polls % 100 == 0; }};
  EXPECT_THROW(lane::can_transform(endless, endless, control), Cancelled);
  EXPECT_THROW(lane::measure(endless, endless, control), Cancelled);
}

}  // namespace
}  // namespace quintet::test
