#include "lane/engine/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "check/lane/generators.hpp"
#include "check/lane/reference.hpp"
#include "lane/text/explain.hpp"

namespace quintet::test {
namespace {

/// One round, in which each token that is not home steps into an empty cell.
std::vector<std::uint64_t> stepped(const std::vector<std::uint64_t>& now,
                                   const std::vector<std::uint64_t>& homes) {
  std::vector<std::uint64_t> next = now;
  for (std::size_t k = 0; k < now.size(); ++k) {
    if (now[k] < homes[k] && (k + 1 == now.size() || now[k + 1] > now[k] + 1)) ++next[k];
    if (now[k] > homes[k] && (k == 0 || now[k - 1] + 1 < now[k])) --next[k];
  }
  return next;
}

/// The furthest that the scene puts a visible token from where it really is, in any `every`th
/// round.
std::uint64_t worst_error(const check::LanePair& pair, const lane::Traffic& traffic,
                          std::uint64_t every) {
  const std::vector<std::uint64_t> homes = check::token_positions(pair.end);
  std::vector<std::uint64_t> now = check::token_positions(pair.start);
  std::uint64_t worst = 0;
  for (std::uint64_t round = 0; round <= traffic.effort.rounds;
       ++round, now = stepped(now, homes)) {
    for (std::size_t index = 0; round % every == 0 && index < traffic.tokens.size(); ++index) {
      const std::uint64_t real = now[traffic.tokens[index].number];
      const std::uint64_t shown = traffic.position(index, round);
      if (!traffic.window.contains(real) && !traffic.window.contains(shown)) continue;
      worst = std::max(worst, std::max(real, shown) - std::min(real, shown));
    }
  }
  return worst;
}

TEST(Scene, ASmallWindowIsExactAndHoldsTheLastArrival) {
  check::Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const auto pair = check::reachable_lanes(random, random.between(1, 300));
    const lane::Traffic traffic = lane::survey_traffic(pair.start, pair.end, 20);
    ASSERT_EQ(worst_error(pair, traffic, 1), 0U) << pair.start << ' ' << pair.end;
    const auto [first, cells] = traffic.window;
    std::string shown(cells, 'X');
    bool busy_to_the_end = traffic.effort.rounds == 0;
    for (std::size_t index = 0; index < traffic.tokens.size(); ++index) {
      const lane::Traffic::Token& token = traffic.tokens[index];
      if (!traffic.window.contains(token.move.to)) continue;
      shown[token.move.to - first] = token.letter;
      busy_to_the_end =
          busy_to_the_end || traffic.position(index, traffic.effort.rounds - 1) != token.move.to;
    }
    ASSERT_EQ(shown, pair.end.substr(first, cells));
    ASSERT_TRUE(busy_to_the_end) << pair.start << ' ' << pair.end;
  }
}

TEST(Scene, AWideWindowIsSampledToAHundredth) {
  check::Random random(6);
  const std::string start = check::random_lane(random, 6000, 0.5, 0);
  std::string end = start;
  std::ranges::sort(end);
  if (start.find('R') != std::string::npos) std::ranges::reverse(end);
  const lane::Traffic traffic = lane::survey_traffic(start, end, 64);
  EXPECT_LT(traffic.tokens.size(), check::token_positions(start).size());
  EXPECT_LE(worst_error({start, end}, traffic, 500), traffic.window.cells / 100);
}

TEST(Explain, ShowsEachRound) {
  EXPECT_THAT(notation::explain(lane::survey_traffic("rr__.L", "XXRRLX", 64)),
              testing::EndsWith(
                  "3 tokens make 5 moves in 3 rounds.\n"
                  "In a round, each token that is not yet home steps if the cell ahead is empty.\n"
                  "\n"
                  "START    RRXXXL\n"
                  "round 1  RXRXLX\n"
                  "round 2  XRXRLX\n"
                  "round 3  XXRRLX  = END\n"));
}

TEST(Explain, PointsAtTheObstacle) {
  const auto explained = [](std::string_view start, std::string_view end) {
    return notation::explain(lane::survey_impasse(start, end, 8));
  };
  using testing::EndsWith;
  EXPECT_THAT(explained("RXXL", "XLRX"),
              EndsWith("       v index 0\nSTART  RXXL\nEND    XLRX\n        ^ index 1\n\n"
                       "The R at index 0 would have to become the L at index 1.\n"));
  EXPECT_THAT(explained("RXL", "XXR"), EndsWith("has no partner: END has only 1 token.\n"));
  EXPECT_THAT(explained("X", "L"), EndsWith("of END has no partner: START has no tokens.\n"));
  const std::string gap(2000, 'X');
  EXPECT_THAT(explained("L" + gap, gap + "L"),
              EndsWith("          v index 0\n"
                       "START     LXXXXXXX...\n"
                       "END    ...XXXXXXXL\n"
                       "                 ^ index 2,000\n\n"
                       "The L at index 0 would have to move right, to index 2,000.\n"));
}

}  // namespace
}  // namespace quintet::test
