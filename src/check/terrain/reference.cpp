#include "check/terrain/reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace quintet::check {
namespace {

template <class Number, class Visit>
void for_each_touching(const Terrain<Number>& terrain, std::size_t cell, int neighbors,
                       Visit visit) {
  constexpr std::array<std::array<int, 2>, 8> kSteps{
      {{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
  const std::size_t row = cell / terrain.columns;
  const std::size_t column = cell % terrain.columns;
  for (int step = 0; step < neighbors; ++step) {
    // A step off the top or the left wraps round to a huge number.
    const std::size_t next_row = row + kSteps[step][0];
    const std::size_t next_column = column + kSteps[step][1];
    if (next_row < terrain.rows && next_column < terrain.columns) {
      visit(next_row * terrain.columns + next_column);
    }
  }
}

/// Stops early once `goal` has its level.
template <class Number>
std::vector<Number> priority_flood(const Terrain<Number>& terrain,
                                   const std::vector<std::size_t>& sources, int neighbors,
                                   std::optional<std::size_t> goal) {
  using Entry = std::pair<Number, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  std::vector<Number> levels(terrain.heights.size(), std::numeric_limits<Number>::quiet_NaN());
  const auto reach = [&](std::size_t cell, Number level) {
    if (std::isnan(terrain.heights[cell]) || !std::isnan(levels[cell])) return;
    levels[cell] = std::max(terrain.heights[cell], level);
    heap.emplace(levels[cell], cell);
  };
  for (const std::size_t source : sources) reach(source, terrain.heights[source]);
  while (!heap.empty() && (!goal || std::isnan(levels[*goal]))) {
    const Entry lowest = heap.top();
    heap.pop();
    for_each_touching(terrain, lowest.second, neighbors,
                      [&](std::size_t next) { reach(next, lowest.first); });
  }
  return levels;
}

/// The cells with data beside all no data that is joined to one of `starts` by more no data.
template <class Number>
std::vector<std::size_t> shore_from(const Terrain<Number>& terrain,
                                    const std::vector<std::size_t>& starts, int neighbors) {
  std::vector<std::size_t> shore;
  std::vector<std::size_t> sea;
  std::vector<bool> seen(terrain.heights.size());
  const auto reach = [&](std::size_t cell) {
    if (!seen[cell]) (std::isnan(terrain.heights[cell]) ? sea : shore).push_back(cell);
    seen[cell] = true;
  };
  for (const std::size_t cell : starts) {
    if (std::isnan(terrain.heights[cell])) reach(cell);
  }
  while (!sea.empty()) {
    const std::size_t cell = sea.back();
    sea.pop_back();
    for_each_touching(terrain, cell, neighbors, reach);
  }
  return shore;
}

}  // namespace

template <class Number>
std::optional<Number> swim_level(const Terrain<Number>& terrain, std::size_t from, std::size_t to,
                                 int neighbors) {
  const Number level = priority_flood(terrain, {from}, neighbors, to)[to];
  if (std::isnan(level)) return std::nullopt;
  return level;
}

template <class Number>
std::optional<std::size_t> route_length(const Terrain<Number>& terrain, std::size_t from,
                                        std::size_t to, Number level, int neighbors) {
  std::vector<bool> seen(terrain.heights.size());
  std::queue<std::pair<std::size_t, std::size_t>> queue;
  const auto reach = [&](std::size_t cell, std::size_t length) {
    if (!seen[cell] && terrain.heights[cell] <= level) queue.emplace(cell, length);
    seen[cell] = true;
  };
  for (reach(from, 1); !queue.empty(); queue.pop()) {
    const std::size_t cell = queue.front().first;
    const std::size_t length = queue.front().second;
    if (cell == to) return length;
    for_each_touching(terrain, cell, neighbors, [&](std::size_t next) { reach(next, length + 1); });
  }
  return std::nullopt;
}

template <class Number>
std::vector<Number> flood_levels(const Terrain<Number>& terrain,
                                 const std::vector<std::size_t>& sources, int neighbors) {
  return priority_flood(terrain, sources, neighbors, std::nullopt);
}

template <class Number>
std::vector<Number> fill_levels(const Terrain<Number>& terrain, Drains drains, int neighbors,
                                const std::vector<std::size_t>& sinks) {
  std::vector<std::size_t> outlets = shore_cells(terrain, drains, neighbors);
  outlets.insert(outlets.end(), sinks.begin(), sinks.end());
  for (const std::size_t cell : edge_cells(terrain.rows, terrain.columns)) outlets.push_back(cell);
  std::vector<Number> levels = flood_levels(terrain, outlets, neighbors);
  for (std::size_t cell = 0; cell < levels.size(); ++cell) {
    if (std::isnan(levels[cell])) levels[cell] = terrain.heights[cell];
  }
  return levels;
}

std::vector<std::size_t> edge_cells(std::size_t rows, std::size_t columns) {
  std::vector<std::size_t> cells;
  for (std::size_t row = 0; row < rows; ++row) {
    const bool whole_row = row == 0 || row == rows - 1 || columns == 1;
    for (std::size_t column = 0; column < columns; column += whole_row ? 1 : columns - 1) {
      cells.push_back(row * columns + column);
    }
  }
  return cells;
}

template <class Number>
std::vector<std::size_t> shore_cells(const Terrain<Number>& terrain, Drains drains, int neighbors) {
  std::vector<std::size_t> starts;
  if (drains == Drains::nodata) {
    for (std::size_t cell = 0; cell < terrain.heights.size(); ++cell) {
      if (std::isnan(terrain.heights[cell])) starts.push_back(cell);
    }
  }
  if (drains == Drains::outer_nodata) starts = edge_cells(terrain.rows, terrain.columns);
  return shore_from(terrain, starts, neighbors);
}

template <class Number>
std::vector<std::size_t> shore_of_sea(const Terrain<Number>& terrain, std::size_t sea,
                                      int neighbors) {
  return shore_from(terrain, {sea}, neighbors);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define QUINTET_TERRAIN_REFERENCE(Number)                                                     \
  template std::optional<Number> swim_level(const Terrain<Number>&, std::size_t, std::size_t, \
                                            int);                                             \
  template std::optional<std::size_t> route_length(const Terrain<Number>&, std::size_t,       \
                                                   std::size_t, Number, int);                 \
  template std::vector<Number> flood_levels(const Terrain<Number>&,                           \
                                            const std::vector<std::size_t>&, int);            \
  template std::vector<Number> fill_levels(const Terrain<Number>&, Drains, int,               \
                                           const std::vector<std::size_t>&);                  \
  template std::vector<std::size_t> shore_of_sea(const Terrain<Number>&, std::size_t, int);   \
  template std::vector<std::size_t> shore_cells(const Terrain<Number>&, Drains, int)
// NOLINTEND(bugprone-macro-parentheses)

QUINTET_TERRAIN_REFERENCE(float);
QUINTET_TERRAIN_REFERENCE(double);
QUINTET_TERRAIN_REFERENCE(long double);

}  // namespace quintet::check
