#include "check/terrain/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

namespace quintet::check {
namespace {

using PlainTerrain = Terrain<long double>;

std::string cell_name(const PlainTerrain& terrain, std::size_t cell) {
  return fmt::format("[{}, {}]", cell / terrain.columns, cell % terrain.columns);
}

bool cells_touch(const PlainTerrain& terrain, std::size_t a, std::size_t b, int neighbors) {
  const auto apart = [](std::size_t x, std::size_t y) { return std::max(x, y) - std::min(x, y); };
  const std::size_t rows = apart(a / terrain.columns, b / terrain.columns);
  const std::size_t columns = apart(a % terrain.columns, b % terrain.columns);
  return (neighbors == 4 ? rows + columns : std::max(rows, columns)) == 1;
}

void require_ends_with_data(const PlainTerrain& terrain, Ends ends) {
  for (const std::size_t end : {ends.from, ends.to}) {
    if (std::isnan(terrain.heights[end]))
      throw Fault(fmt::format("the end {} has no data", cell_name(terrain, end)));
  }
}

void check_route(const PlainTerrain& terrain, const SwimClaim& claim, long double level) {
  const std::vector<std::size_t>& route = *claim.route;
  if (route.empty() || route.front() != claim.ends.from || route.back() != claim.ends.to) {
    throw Fault("the route does not run from one end to the other");
  }
  for (std::size_t i = 0; i < route.size(); ++i) {
    if (!(terrain.heights[route[i]] <= level)) {
      throw Fault(fmt::format("the route's cell {} is above the level, or has no data",
                              cell_name(terrain, route[i])));
    }
    if (i > 0 && !cells_touch(terrain, route[i - 1], route[i], claim.neighbors)) {
      throw Fault(fmt::format("the route jumps from {} to {}", cell_name(terrain, route[i - 1]),
                              cell_name(terrain, route[i])));
    }
  }
  const auto first =
      std::ranges::find(route, level, [&](std::size_t cell) { return terrain.heights[cell]; });
  if (first == route.end() || *first != *claim.pass)
    throw Fault("the pass is not the route's first cell at the level");
  const auto shortest =
      route_length(terrain, claim.ends.from, claim.ends.to, level, claim.neighbors);
  if (shortest != route.size())
    throw Fault(fmt::format("a route of {} cells is shorter", shortest.value_or(0)));
}

}  // namespace

Verdict check_swim(const PlainTerrain& terrain, const SwimClaim& claim) {
  require_ends_with_data(terrain, claim.ends);
  const auto joined_at = [&](std::size_t to, long double level) {
    return terrain.heights[claim.ends.from] <= level &&
           route_length(terrain, claim.ends.from, to, level, claim.neighbors).has_value();
  };
  if (!claim.pass) {
    if (joined_at(claim.ends.to, INFINITY)) throw Fault("a route does join the ends");
    return {.checked = {"no route joins the ends at any level"}};
  }
  const long double level = terrain.heights[*claim.pass];
  if (level != -INFINITY && joined_at(claim.ends.to, std::nextafter(level, -HUGE_VALL))) {
    throw Fault("a route joins the ends below the level");
  }
  if (claim.route) {
    check_route(terrain, claim, level);
    return {.checked = {"the route joins the ends at the level, and is a shortest one",
                        "the pass is its first cell at the level", "no route exists below it"}};
  }
  if (!joined_at(claim.ends.to, level) || !joined_at(*claim.pass, level)) {
    throw Fault("no route joins the ends and the pass at the level");
  }
  return {.checked = {"a route joins the ends and the pass at the level", "none exists below it"},
          .unchecked = {"the route itself, which the result leaves out"}};
}

std::vector<long double> pair_levels(const PlainTerrain& terrain, const std::vector<Ends>& pairs,
                                     int neighbors) {
  const std::vector<long double>& heights = terrain.heights;
  std::vector<std::size_t> order(heights.size());
  std::iota(order.begin(), order.end(), 0);
  // A forest that is never flattened, so that each link keeps the step at which it was made.
  std::vector<std::size_t> parent = order;
  std::vector<std::size_t> size(heights.size(), 0);
  std::vector<std::size_t> linked_at(heights.size(), SIZE_MAX);
  const auto root = [&](std::size_t cell) {
    while (parent[cell] != cell) cell = parent[cell];
    return cell;
  };
  std::erase_if(order, [&](std::size_t cell) { return std::isnan(heights[cell]); });
  std::ranges::sort(order, {}, [&](std::size_t cell) { return heights[cell]; });
  for (std::size_t step = 0; step < order.size(); ++step) {
    const std::size_t cell = order[step];
    size[cell] = 1;
    for (std::size_t i = 0; i < 9; ++i) {
      const std::size_t other = cell + (i / 3 - 1) * terrain.columns + i % 3 - 1;  // May wrap.
      if (other >= heights.size() || size[other] == 0 ||
          !cells_touch(terrain, cell, other, neighbors))
        continue;
      std::size_t larger = root(cell);
      std::size_t smaller = root(other);
      if (larger == smaller) continue;
      if (size[larger] < size[smaller]) std::swap(larger, smaller);
      parent[smaller] = larger;
      size[larger] += size[smaller];
      linked_at[smaller] = step;
    }
  }

  std::vector<long double> levels;
  for (auto [from, to] : pairs) {
    require_ends_with_data(terrain, {from, to});
    long double level = heights[from];
    while (from != to && !std::isnan(level)) {
      // Of two links from one step, the one from the smaller tree lies lower.
      if (std::pair(linked_at[to], size[to]) < std::pair(linked_at[from], size[from]))
        std::swap(from, to);
      level = parent[from] == from ? NAN : heights[order[linked_at[from]]];
      from = parent[from];
    }
    levels.push_back(level);
  }
  return levels;
}

}  // namespace quintet::check
