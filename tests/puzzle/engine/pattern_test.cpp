#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <set>

#include "engine_support.hpp"
#include "puzzle/engine/tables/catalogues.hpp"

namespace quintet::puzzle::engine_test {
namespace {

/// The cells of a pattern's tiles, then the blank's.
using PatternCells = std::vector<int>;

/// A plain search in which the blank moves one cell at a time, for nothing unless it moves a tile.
std::map<PatternCells, int> plain_distances(const Pattern& pattern) {
  PatternCells goal;
  for (int cell = 0; cell < pattern.shape.cells(); ++cell) {
    if ((pattern.homes & only(cell)) != 0) goal.push_back(cell);
  }
  goal.push_back(std::countr_zero(pattern.blank_region));
  std::map<PatternCells, int> distances;
  for (std::deque<std::pair<PatternCells, int>> queue = {{goal, 0}}; !queue.empty();) {
    const auto [cells, distance] = queue.front();
    queue.pop_front();
    if (!distances.emplace(cells, distance).second) continue;
    for (Move move = 0; move < kMoveCount; ++move) {
      PatternCells next = cells;
      next.back() = pattern.shape.neighbor(cells.back(), move);
      if (next.back() < 0) continue;
      const auto tile = std::find(next.begin(), next.end() - 1, next.back());
      if (tile == next.end() - 1) {
        queue.emplace_front(next, distance);
      } else {
        *tile = cells.back();
        queue.emplace_back(next, distance + 1);
      }
    }
  }
  return distances;
}

TEST(PatternTable, HoldsTheDistancesOfAPlainSearch) {
  TableStore store(kInMemory, TableStore::IfUnwritable::fail);
  // Among them, a blank that its tiles shut in, and slides that pass four cells.
  for (const Pattern& pattern : {Pattern{{2, 2}, 0b1110, 0b1},
                                 {{4, 2}, 0b11111100, 0b11},
                                 {{3, 3}, 0b100011010, 0b1},
                                 {{5, 5}, 0b100010, 0b1}}) {
    const auto table = store.get(pattern, {});
    int skipped = 0;
    for (const auto& [cells, distance] : plain_distances(pattern)) {
      if (++skipped % 3 != 0) continue;
      CellSet occupied = 0;
      for (int tile = 0; tile < pattern.tiles(); ++tile) occupied |= only(cells[tile]);
      Order order = kHomeOrder;
      for (int tile = 0; tile < pattern.tiles(); ++tile) {
        order ^= (tile ^ std::popcount(occupied & (only(cells[tile]) - 1))) << (4 * tile);
      }
      ASSERT_EQ(table->distance(occupied, order, cells.back()), distance);
    }
  }
}

void expect_sound_tier(const Tier& tier, Shape shape, int blank_home) {
  for (const std::vector<Part>& view : tier.views) {
    ASSERT_LE(view.size(), kMaxParts);
    CellSet covered = only(blank_home);
    for (const Part& part : view) {
      ASSERT_EQ(covered & part.homes, 0);
      ASSERT_LE(part.pattern.tiles(), kMaxPatternTiles);
      ASSERT_GT(part.pattern.tiles(), 0);
      covered |= part.homes;
    }
    ASSERT_EQ(covered, only(shape.cells()) - 1);
  }
}

TEST(Tiers, PartTheTilesOfEveryShapeForEveryBlank) {
  for (int columns = 2; columns <= 5; ++columns) {
    for (int rows = columns; rows * columns <= kMaxTableCells; ++rows) {
      std::vector<int> tiles = make_goal(rows, columns).tiles();
      for (int turn = 0; turn < rows * columns; ++turn) {
        std::rotate(tiles.begin(), tiles.begin() + 1, tiles.end());
        const Board goal(rows, columns, tiles);
        const int blank_home = Position(goal, goal).blank_home;
        const std::vector<Tier> tiers = tiers_for({rows, columns}, blank_home);
        ASSERT_FALSE(tiers.empty());
        ASSERT_EQ(tiers.size(), tiers_for({rows, columns}, 0).size()) << rows << "x" << columns;
        for (const Tier& tier : tiers) expect_sound_tier(tier, {rows, columns}, blank_home);
      }
    }
  }
}

TEST(Tiers, HaveCataloguesOfSoundViewsAboveSixteenCells) {
  EXPECT_TRUE(catalogues_for({4, 4}, 0).empty());
  for (const auto& [shape, blank_home] : {std::pair{Shape{5, 5}, 0},
                                          {{5, 5}, 12},
                                          {{5, 4}, 5},
                                          {{6, 3}, 1},
                                          {{8, 3}, 0},
                                          {{9, 2}, 2}}) {
    const std::vector<Tier> tiers = catalogues_for(shape, blank_home);
    ASSERT_FALSE(tiers.empty());
    for (const Tier& tier : tiers) {
      EXPECT_GT(tier.views.size(), 2);
      expect_sound_tier(tier, shape, blank_home);
    }
  }
}

TEST(Tiers, ShareTablesBetweenSymmetricGroups) {
  EXPECT_EQ(tiers_for({4, 4}, 0).back().patterns().size(), 2);
  EXPECT_EQ(tiers_for({5, 5}, 0).back().patterns().size(), 2);
}

TEST(Tiers, KnowTheSizeOfATableBeforeItIsIndexed) {
  for (const Pattern& pattern : {Pattern{{4, 4}, 0xff, 0}, {{8, 2}, 0x7f, 0}, {{5, 5}, 0x1f, 0}}) {
    const auto words = static_cast<double>(PatternIndex(pattern.shape, pattern.tiles()).words());
    EXPECT_NEAR(estimated_bytes(pattern) / (words * sizeof(Word)), 1, 0.15);
  }
}

TEST(MoveFilter, LetsThroughExactlyOneRunToEachNearbyBoard) {
  constexpr int kDepth = 10;
  const Shape shape{4, 3};
  const MoveFilter filter(shape, kDepth);
  for (int start = 0; start < shape.cells(); ++start) {
    std::vector<int> tiles = make_goal(shape.rows, shape.columns, Goal::first).tiles();
    std::set<std::vector<int>> all;
    std::multiset<std::vector<int>> passed;
    const auto walk = [&](const auto& self, int blank, int back, MoveFilter::State state,
                          int depth) -> void {
      all.insert(tiles);
      if (state != MoveFilter::kRefused) passed.insert(tiles);
      for (Move move = 0; move < kMoveCount && depth < kDepth; ++move) {
        const int cell = shape.neighbor(blank, move);
        if (cell < 0 || cell == back) continue;
        std::swap(tiles[blank], tiles[cell]);
        self(self, cell, blank, filter.after(state, move), depth + 1);
        std::swap(tiles[blank], tiles[cell]);
      }
    };
    walk(walk, start, -1, filter.start(start), 0);
    EXPECT_TRUE(std::ranges::equal(all, passed)) << "from cell " << start;
  }
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
