#include "puzzle/engine/fast/attempt.hpp"

#include <algorithm>
#include <array>

namespace quintet::puzzle::fast {
namespace {

/// An open area of this side, or as many cells, is searched whole.
constexpr int kCoreSide = 5;
/// A beam this wide can bring more tiles home at once.
constexpr int kWideBeam = 200;
/// The potential goes stale as tiles move, so it is fitted anew after this many moves.
constexpr int kMovesPerFit = 100;
/// A search that finds fewer moves worth making has exhausted its surroundings.
constexpr int kStalledMoves = 40;
/// What a move must gain in one search, and on average in a round, in the unit of TileCosts.
constexpr int kLeastSearchGain = 150;
constexpr int kLeastRoundGain = 240;
constexpr int kSideForSpareRound = 4;
/// While the mean tile costs more steps than this, a poor round need not be the last.
constexpr int kFarSteps = 30;
constexpr int kStirringLoss = 2000;
constexpr int kNarrowSide = 4;
constexpr int kSideForLap = 4;
constexpr int kSideWithEddies = 50;
constexpr int kLeastRound = 2;
/// Added to each walk, so that a worse tile is worth a few more steps.
constexpr int kWalkOverhead = 20;

}  // namespace

Attempt::Attempt(const Board& board, const Board& goal, Effort effort, std::uint64_t seed,
                 const Control& control)
    : grid_(board, goal),
      placer_(grid_),
      beam_(grid_, effort, seed, control),
      searches_(effort.width > 0),
      group_(effort.width < kWideBeam ? 4 : 6),
      control_(control) {}

std::int64_t Attempt::play(const Path& path) {
  for (const Move move : path) grid_.play(move);
  control_.report({"moves found", static_cast<std::uint64_t>(grid_.moves()), 0});
  return std::ssize(path);
}

// If the blank is at home among solved tiles, this takes it to the nearest unsolved one. The goal's
// blank makes the same moves, so that the tiles on the way stay solved.
void Attempt::approach() {
  if (grid_.misplaced() == 0 || grid_.blank() != grid_.blank_home()) return;
  const auto away = [&](Cell cell) { return steps_between(cell, grid_.blank()); };
  Cell nearest = 0;
  grid_.open().for_each([&](Cell tile) {
    if (grid_.is_misplaced(tile) && (nearest == 0 || away(tile) < away(nearest))) nearest = tile;
  });
  while (away(nearest) > 2) grid_.play_with_goal(move_towards(grid_.blank(), nearest));
}

void Attempt::descend(const TileCosts& costs, std::vector<Cell>& left_behind) {
  approach();
  play(beam_.search({.costs = &costs, .favored = left_behind}).path);
  grid_.open().for_each([&](Cell tile) {
    if (grid_.is_misplaced(tile)) left_behind.push_back(tile);
  });
  for (int before = grid_.misplaced() + 1; grid_.misplaced() < before;) {
    before = grid_.misplaced();
    approach();
    play(beam_.search({.costs = &near_costs_}).path);
  }
}

// Walks to a tile that is far from its home, but not too far from the blank.
void Attempt::seek_disorder(std::vector<bool>& visited) {
  Cell target = grid_.blank();
  int best_worth = 0;
  int best_walk = 1;
  grid_.open().for_each([&](Cell cell) {
    if (cell == grid_.blank()) return;
    const int distance = steps_between(cell, grid_.tile_at(cell));
    const int walk = steps_between(cell, grid_.blank()) + kWalkOverhead;
    if (distance * distance * best_walk > best_worth * walk && !visited[cell]) {
      target = cell;
      best_worth = distance * distance;
      best_walk = walk;
    }
  });
  visited[target] = true;
  placer_.walk_to(target);
}

// On a narrow board in reverse order, no search sees far enough to gain anything. Laps of the rim
// carry its two long sides past each other, and go on for as long as that pays.
void Attempt::turn_rim(const TileCosts& costs) {
  const Area& open = grid_.open();
  const std::array corners{cell_at(open.top, open.left), cell_at(open.top, open.right),
                           cell_at(open.bottom, open.right), cell_at(open.bottom, open.left)};
  int least_laps = std::max(open.height(), open.width()) / kSideForLap;
  for (std::int64_t before = INT64_MAX;;) {
    const std::int64_t cost = costs.total(grid_);
    if (least_laps-- <= 0 && cost >= before) return;
    before = cost;
    for (const Cell corner : corners) placer_.walk_to(corner);
  }
}

// On a large board the tiles end up in wide eddies, each tile a few steps from home. Nearby, such a
// flow looks like the trap that the potential cancels, so only a search without it unwinds them.
void Attempt::relax(const TileCosts& costs) {
  Potential potential;
  relax_with(costs, &potential);
  if (std::min(grid_.open().height(), grid_.open().width()) >= kSideWithEddies) {
    relax_with(costs, nullptr);
  }
}

void Attempt::relax_with(const TileCosts& costs, Potential* potential) {
  approach();
  Objective objective{.costs = &costs,
                      .potential = potential,
                      .least_gain = kLeastSearchGain,
                      .most_moves = kMovesPerFit};
  const Area& open = grid_.open();
  const int searches_a_round =
      kLeastRound + grid_.misplaced() / kMovesPerFit + std::max(open.height(), open.width()) / 8;
  std::int64_t cost = costs.total(grid_);
  // A board such as the goal's mirror image offers little gain until its tiles are mixed.
  int spare_rounds = std::max(open.height(), open.width()) / kSideForSpareRound;
  const std::int64_t far_cost = std::int64_t{kFarSteps} * TileCosts::kStep * open.cells();
  const bool is_narrow = std::min(open.height(), open.width()) <= kNarrowSide;
  for (bool pays = true, stalled = false; pays || (cost > far_cost && spare_rounds-- > 0);) {
    const std::int64_t moves_before = grid_.moves();
    if (!pays && is_narrow) {
      turn_rim(costs);
      cost = costs.total(grid_);
    }
    objective.least_gain = pays || is_narrow ? kLeastSearchGain : -kStirringLoss;
    std::vector<bool> visited(grid_.size());
    for (int i = 0; i < searches_a_round && grid_.misplaced() != 0; ++i) {
      if (stalled) seek_disorder(visited);
      if (potential != nullptr) potential->fit(grid_, costs);
      stalled = play(beam_.search(objective).path) < kStalledMoves;
    }
    const std::int64_t gain = cost - costs.total(grid_);
    cost -= gain;
    pays = gain > 0 && gain > kLeastRoundGain * (grid_.moves() - moves_before);
  }
}

// Of the outer lines that may go, the one with an end nearest to the blank. The blank's home stays
// open, and the open area shrinks towards a square.
std::optional<Line> Attempt::next_line() const {
  const Area& open = grid_.open();
  const int longest = std::max(open.height(), open.width());
  const auto away = [&](const Line& line) { return steps_between(line.start, grid_.blank()); };
  std::optional<Line> best;
  const auto offer = [&](const Line& line, int depth) {
    if (depth < 3 || (depth <= kCoreSide && depth < longest)) return;
    if (!best || away(line) < away(*best)) best = line;
  };
  for (const int down : {kStride, -kStride}) {
    for (const int right : {1, -1}) {
      const int row = down > 0 ? open.top : open.bottom;
      const int column = right > 0 ? open.left : open.right;
      const Cell corner = cell_at(row, column);
      if (row != row_of(grid_.blank_home())) {
        offer({corner, right, down, open.width()}, open.height());
      }
      if (column != column_of(grid_.blank_home())) {
        offer({corner, down, right, open.height()}, open.width());
      }
    }
  }
  return best;
}

void Attempt::finish_line(const Line& line) {
  std::vector<Cell> tiles(line.length);
  for (int index = 0; index < line.length; ++index) tiles[index] = line.at(index);
  for (int first = 0; first < line.length;) {
    // The last two tiles must be in one group.
    const int end = line.length - first < group_ + 2 ? line.length : first + group_;
    const auto group = std::span(tiles).subspan(first, end - first);
    const auto next = std::span(tiles).subspan(end, std::min(group_, line.length - end));
    if (searches_) {
      const auto [path, met] =
          beam_.search({.costs = &near_costs_, .wanted = group, .favored = next});
      if (met) play(path);
    }
    for (; first < end; ++first) {
      placer_.place(line, first);
      grid_.set_locked(tiles[first], true);
    }
  }
  grid_.close(line);
}

Path Attempt::finish() {
  while (grid_.misplaced() != 0) {
    if (searches_ && grid_.open().cells() <= kCoreSide * kCoreSide) {
      const auto [path, met] = beam_.search({.costs = &near_costs_});
      if (met) {
        play(path);
        break;
      }
    }
    if (const std::optional<Line> line = next_line()) {
      finish_line(*line);
    } else {
      placer_.finish();
    }
  }
  return grid_.solution();
}

}  // namespace quintet::puzzle::fast
