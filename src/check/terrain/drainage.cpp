#include "check/terrain/drainage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>

namespace quintet::check {
namespace {

struct Direction {
  std::uint8_t code;
  int south;
  int east;
};

/// A tie between slopes goes to the first of these.
constexpr std::array<Direction, 8> kDirections{{{1, 0, 1},
                                                {64, -1, 0},
                                                {16, 0, -1},
                                                {4, 1, 0},
                                                {128, -1, 1},
                                                {32, -1, -1},
                                                {8, 1, -1},
                                                {2, 1, 1}}};
constexpr std::uint8_t kNoDataCode = 255;

std::size_t direction_of(std::uint8_t code) {
  return std::ranges::find(kDirections, code, &Direction::code) - kDirections.begin();
}

double distance_of(double south, double east, Spacing spacing) {
  const double x = east * spacing.east;
  const double y = south * spacing.south;
  return std::sqrt(x * x + y * y + 2 * x * y * spacing.skew);
}

}  // namespace

Ways::Ways(std::size_t rows, std::size_t columns, std::vector<std::uint8_t> codes)
    : rows_(rows), columns_(columns), codes_(std::move(codes)), next_(codes_.size()) {
  std::vector<int> donors(codes_.size());
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    next_[cell] = cell;
    if (codes_[cell] == 0 || codes_[cell] == kNoDataCode) continue;
    if (direction_of(codes_[cell]) == kDirections.size()) fail(cell, "holds no flow direction");
    const std::size_t target = neighbor(cell, direction_of(codes_[cell]));
    if (target == cell || codes_[target] == kNoDataCode) continue;
    next_[cell] = target;
    ++donors[target];
  }
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    if (donors[cell] == 0 && codes_[cell] != kNoDataCode) order_.push_back(cell);
  }
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const std::size_t target = next_[order_[i]];
    if (target != order_[i] && --donors[target] == 0) order_.push_back(target);
  }
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    if (donors[cell] != 0) fail(cell, "lies on a loop");
  }
}

std::size_t Ways::neighbor(std::size_t cell, std::size_t direction) const {
  const std::size_t row = cell / columns_ + kDirections[direction].south;
  const std::size_t column = cell % columns_ + kDirections[direction].east;
  return row < rows_ && column < columns_ ? row * columns_ + column : cell;
}

void Ways::fail(std::size_t cell, const char* fault) const {
  throw Fault(fmt::format("cell [{}, {}] {}", cell / columns_, cell % columns_, fault));
}

/// Returns whether the cell has a lower neighbour.
bool Ways::check_slope(std::size_t cell, const std::vector<long double>& levels,
                       Spacing spacing) const {
  std::array<double, 9> slopes{-1, -1, -1, -1, -1, -1, -1, -1, -1};
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    const long double other = levels[neighbor(cell, i)];
    const double distance = distance_of(kDirections[i].south, kDirections[i].east, spacing);
    if (other < levels[cell]) slopes[i] = static_cast<double>(levels[cell] - other) / distance;
  }
  const double steepest = std::ranges::max(slopes);
  if (steepest < 0) return false;
  // The margin allows for another way to round the length of a diagonal.
  const std::size_t chosen = direction_of(codes_[cell]);
  if (slopes[chosen] < steepest * (1 - 1e-14) ||
      std::ranges::find(slopes, slopes[chosen]) != slopes.begin() + chosen) {
    fail(cell, "does not drain to its steepest neighbour");
  }
  return true;
}

/// As the water in a hollow rises, any two wet cells that touch must be joined by wet ways too.
void Ways::check_low_ground(const std::vector<long double>& heights,
                            const std::vector<long double>& levels) const {
  std::vector<std::tuple<long double, bool, std::size_t, std::size_t>> pairs;
  for (const std::size_t cell : order_) {
    for (std::size_t i = 0; i < kDirections.size() && heights[cell] < levels[cell]; ++i) {
      const std::size_t other = neighbor(cell, i);
      if (other <= cell || !(heights[other] < levels[other])) continue;
      const bool is_way = next_[cell] == other || next_[other] == cell;
      pairs.emplace_back(std::max(heights[cell], heights[other]), !is_way, cell, other);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<std::size_t> parents(codes_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](std::size_t cell) {
    while (parents[cell] != cell) cell = parents[cell] = parents[parents[cell]];
    return cell;
  };
  for (const auto& [height, is_no_way, cell, other] : pairs) {
    const std::size_t root = root_of(cell);
    if (is_no_way && root != root_of(other))
      fail(cell, "is in a hollow whose ways leave low ground");
    parents[root] = root_of(other);
  }
}

Verdict Ways::check_rules(const Terrain<long double>& terrain, const std::vector<Spacing>& spacings,
                          Drains drains, const std::vector<std::size_t>& sinks) const {
  std::vector<std::size_t> outlets = shore_cells(terrain, drains, 8);
  outlets.insert(outlets.end(), sinks.begin(), sinks.end());
  for (const std::size_t cell : edge_cells(rows_, columns_)) outlets.push_back(cell);
  std::vector<bool> is_outlet(codes_.size());
  for (const std::size_t cell : outlets) is_outlet[cell] = true;
  std::vector<long double> levels = flood_levels(terrain, outlets, 8);
  std::vector<bool> is_shut_in(codes_.size());
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    is_shut_in[cell] = std::isnan(levels[cell]);
    if (is_shut_in[cell]) levels[cell] = terrain.heights[cell];
    if (std::isnan(levels[cell]) != (codes_[cell] == kNoDataCode)) {
      fail(cell, "has data in only one of the heights and the directions");
    }
  }
  for (const std::size_t cell : order_) {
    if (check_slope(cell, levels, spacings[cell / columns_])) continue;
    if (is_outlet[cell]) {
      if (codes_[cell] != 0)
        fail(cell, "is an outlet with no lower neighbour, but its way goes on");
    } else if (codes_[cell] != 0) {
      if (next_[cell] == cell || levels[next_[cell]] != levels[cell]) {
        fail(cell, "is on a flat, but does not drain to a neighbour at its level");
      }
    } else {
      for (std::size_t i = 0; i < kDirections.size(); ++i) {
        const std::size_t other = neighbor(cell, i);
        const bool can_go_on = levels[other] == levels[cell] && codes_[other] != 0;
        if (can_go_on || !is_shut_in[cell]) fail(cell, "is a dead end");
      }
    }
  }
  check_low_ground(terrain.heights, levels);
  return {{"each cell with a lower neighbour on the filled surface drains to the steepest",
           "every other way stays at its level until it leaves the flat, with no loop or dead end",
           "ways through hollows keep to the low ground"},
          {"that ways gather on level ground"}};
}

std::vector<long double> Ways::accumulation(std::vector<long double> weights) const {
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    if (codes_[cell] == kNoDataCode) weights[cell] = 0;
  }
  for (const std::size_t cell : order_) {
    if (next_[cell] != cell) weights[next_[cell]] += weights[cell];
  }
  return weights;
}

std::vector<long double> Ways::watersheds(std::vector<std::size_t> gauges) const {
  if (gauges.empty()) {
    std::ranges::copy_if(order_, std::back_inserter(gauges),
                         [&](std::size_t cell) { return next_[cell] == cell; });
    std::ranges::sort(gauges);
  }
  std::vector<long double> labels(codes_.size());
  for (std::size_t i = gauges.size(); i > 0; --i) labels[gauges[i - 1]] = i;
  for (const std::size_t cell : std::views::reverse(order_)) {
    if (labels[cell] == 0) labels[cell] = labels[next_[cell]];
  }
  return labels;
}

std::vector<long double> Ways::strahler_orders(const std::vector<bool>& streams) const {
  std::vector<long double> orders(codes_.size());
  std::vector<std::array<int, 2>> two_highest(codes_.size());
  for (const std::size_t cell : order_) {
    if (!streams[cell]) continue;
    const int order = std::max(two_highest[cell][0], two_highest[cell][1] + 1);
    orders[cell] = order;
    auto& [first, second] = two_highest[next_[cell]];
    second = std::max(second, std::min(first, order));
    first = std::max(first, order);
  }
  return orders;
}

std::vector<PlainLink> Ways::links(const std::vector<bool>& streams,
                                   const std::vector<Spacing>& spacings) const {
  std::vector<int> donors(codes_.size());
  for (const std::size_t cell : order_) {
    if (streams[cell] && next_[cell] != cell) ++donors[next_[cell]];
  }
  std::vector<std::size_t> firsts;
  for (std::size_t cell = 0; cell < codes_.size(); ++cell) {
    if (streams[cell] && codes_[cell] != kNoDataCode && donors[cell] != 1) firsts.push_back(cell);
  }
  std::vector<PlainLink> found;
  for (std::size_t cell : firsts) {
    PlainLink link{{cell}, cell};
    while (link.downstream == 0 && next_[cell] != cell && streams[next_[cell]]) {
      const Direction direction = kDirections[direction_of(codes_[cell])];
      link.length += distance_of(direction.south, direction.east, spacings[cell / columns_]);
      link.cells.push_back(cell = next_[cell]);
      if (donors[cell] == 1) {
        link.last = cell;
      } else {
        link.downstream = std::ranges::lower_bound(firsts, cell) - firsts.begin() + 1;
      }
    }
    found.push_back(link);
  }
  return found;
}

std::vector<long double> Ways::heights_above(const std::vector<bool>& streams,
                                             const Terrain<long double>& terrain) const {
  std::vector<long double> heights(codes_.size(), NAN);
  for (const std::size_t cell : std::views::reverse(order_)) {
    heights[cell] = streams[cell] ? terrain.heights[cell] : heights[next_[cell]];
  }
  for (const std::size_t cell : order_) {
    const long double own = terrain.heights[cell];
    heights[cell] = own == heights[cell] ? 0 : own - heights[cell];
  }
  return heights;
}

bool Ways::is_best_within(std::size_t cell, std::size_t centre, double radius, Spacing spacing,
                          const std::vector<long double>& counts) const {
  const auto distance_to = [&](std::size_t other) {
    const auto gap = [](std::size_t a, std::size_t b) {
      return static_cast<double>(a) - static_cast<double>(b);
    };
    return distance_of(gap(other / columns_, centre / columns_),
                       gap(other % columns_, centre % columns_), spacing);
  };
  return distance_to(cell) <= radius * (1 + 1e-14) &&
         std::ranges::none_of(order_, [&](std::size_t other) {
           return counts[other] > counts[cell] && distance_to(other) <= radius * (1 - 1e-14);
         });
}

}  // namespace quintet::check
