#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "check/terrain/standing_water.hpp"

namespace quintet::check {
namespace {

struct Move {
  int south;
  int east;
  std::uint8_t code;
};

constexpr std::array<Move, 8> kMoves{{{0, 1, 1},
                                      {-1, 0, 64},
                                      {0, -1, 16},
                                      {1, 0, 4},
                                      {-1, 1, 128},
                                      {-1, -1, 32},
                                      {1, -1, 8},
                                      {1, 1, 2}}};

template <class Visit>
void for_each_move(const Catchment& ground, std::size_t cell, Visit visit) {
  const auto& [rows, columns, heights] = ground.terrain;
  for (int i = 0; i < ground.neighbors; ++i) {
    const std::size_t row = cell / columns + kMoves[i].south;
    const std::size_t column = cell % columns + kMoves[i].east;
    if (row >= rows || column >= columns || std::isnan(heights[row * columns + column])) continue;
    visit(row * columns + column, kMoves[i]);
  }
}

[[noreturn]] void fail_at(const Catchment& ground, std::size_t cell, const char* fault) {
  const std::size_t columns = ground.terrain.columns;
  throw Fault(fmt::format("the way from cell [{}, {}] {}", cell / columns, cell % columns, fault));
}

/// Returns the cell that each cell drains to, or itself where its way ends.
std::vector<std::size_t> checked_ways(const Catchment& ground,
                                      const std::vector<std::uint8_t>& codes,
                                      const std::vector<long double>& levels) {
  std::ignore = Ways(ground.terrain.rows, ground.terrain.columns, codes);  // This refuses a loop.
  std::vector<bool> is_outlet(codes.size());
  for (const std::size_t cell : ground.outlets) is_outlet[cell] = true;
  std::vector<std::size_t> next(codes.size());
  for (std::size_t cell = 0; cell < codes.size(); ++cell) {
    next[cell] = cell;
    if (std::isnan(levels[cell])) continue;
    for_each_move(ground, cell, [&](std::size_t other, Move move) {
      if (move.code == codes[cell]) next[cell] = other;
    });
    const std::size_t steepest = ground.steepest(levels, cell);
    if (steepest != cell || is_outlet[cell]) {
      if (next[cell] != steepest) fail_at(ground, cell, "is not the steepest");
    } else if (next[cell] == cell || levels[next[cell]] != levels[cell]) {
      fail_at(ground, cell, "does not lead on at its own level");
    }
  }
  return next;
}

}  // namespace

std::vector<std::size_t> Catchment::around(std::size_t cell) const {
  std::vector<std::size_t> cells;
  cells.reserve(kMoves.size());
  for_each_move(*this, cell, [&](std::size_t other, Move) { cells.push_back(other); });
  return cells;
}

std::size_t Catchment::steepest(const std::vector<long double>& surface, std::size_t cell) const {
  const Spacing spacing = spacings[cell / terrain.columns];
  std::size_t best = cell;
  double greatest = -1;
  for_each_move(*this, cell, [&](std::size_t other, Move move) {
    if (!(surface[other] < surface[cell])) return;
    const double x = move.east * spacing.east;
    const double y = move.south * spacing.south;
    const double distance =
        x == 0 ? std::abs(y)
               : std::hypot(x + y * spacing.skew, y * std::sqrt(1 - spacing.skew * spacing.skew));
    const double slope = static_cast<double>(surface[cell] - surface[other]) / distance;
    if (slope > greatest) best = other, greatest = slope;
  });
  return best;
}

std::vector<PlainHollow> plain_hollows(const Catchment& ground,
                                       const std::vector<std::uint8_t>& codes,
                                       const std::function<bool(const PlainHollow&)>& is_listed) {
  const std::vector<long double>& heights = ground.terrain.heights;
  const auto levels = flood_levels(ground.terrain, ground.outlets, ground.neighbors);
  const std::vector<std::size_t> next = checked_ways(ground, codes, levels);
  constexpr std::size_t kUnknown = SIZE_MAX;
  std::vector<std::size_t> drains_to(heights.size(), kUnknown);
  std::vector<bool> seen(heights.size());
  std::vector<PlainHollow> hollows;
  for (std::size_t first = 0; first < heights.size(); ++first) {
    if (seen[first] || !(heights[first] < levels[first])) continue;
    PlainHollow hollow{.level = levels[first], .cells = {first}, .pour = kUnknown};
    seen[first] = true;
    for (std::size_t i = 0; i < hollow.cells.size(); ++i) {
      const std::size_t cell = hollow.cells[i];
      hollow.max_depth = std::max(hollow.max_depth, hollow.level - heights[cell]);
      hollow.area += ground.area_of(cell);
      hollow.volume += ground.area_of(cell) * (hollow.level - heights[cell]);
      if (heights[next[cell]] == hollow.level) {
        if (hollow.pour != kUnknown) fail_at(ground, cell, "is a second one out of its hollow");
        hollow.pour = next[cell];
      }
      for (const std::size_t other : ground.around(cell)) {
        if (!seen[other] && heights[other] < levels[other]) hollow.cells.push_back(other);
        seen[other] = true;
      }
    }
    if (!is_listed(hollow)) continue;
    for (const std::size_t cell : hollow.cells) drains_to[cell] = hollows.size() + 1;
    hollows.push_back(std::move(hollow));
  }
  for (std::size_t start = 0; start < heights.size(); ++start) {
    std::size_t end = start;
    while (drains_to[end] == kUnknown && next[end] != end) end = next[end];
    const std::size_t id = drains_to[end] == kUnknown ? 0 : drains_to[end];
    drains_to[end] = id;
    for (std::size_t cell = start; cell != end; cell = next[cell]) drains_to[cell] = id;
    if (id != 0) hollows[id - 1].catchment_area += ground.area_of(start);
  }
  for (PlainHollow& hollow : hollows) hollow.downstream = drains_to[hollow.pour];
  return hollows;
}

}  // namespace quintet::check
