#include "terrain/engine/shallows.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {
namespace {

template <class Key, class Visit>
void for_each_standing_by(const GridView& grid, const Height& level, const Visit& visit) {
  const Codec codec(grid.encoding());
  const Kernels<Key> kernels = active_kernels<Key>();
  const auto lowest = static_cast<Key>(codec.keys_of(level).first);
  const auto highest = static_cast<Key>(codec.keys_of(level).second);
  std::array<Key, kTileSide> keys{};
  std::array<std::uint8_t, kTileSide> has_data{};
  std::array<Standing, kTileSide> standings{};
  for (std::uint64_t row = grid.shape().rows; row-- > 0;) {
    for (std::uint64_t end = grid.shape().columns; end > 0;) {
      const std::size_t count = std::min<std::uint64_t>(end, kTileSide);
      end -= count;
      encode_row(kernels, codec, grid, {row, end}, count, keys.data(), has_data.data());
      for (std::size_t i = 0; i < count; ++i) {
        const Standing wet = keys[i] < lowest ? Standing::below : Standing::at;
        const bool is_ground = has_data[i] != 0;
        const bool is_low = keys[i] <= highest;
        standings[i] = (is_ground & is_low) ? wet : Standing::above;
      }
      visit({row, end}, {standings.data(), count});
    }
  }
}

}  // namespace

void for_each_standing(const GridView& grid, const Height& level,
                       const std::function<void(Cell, std::span<const Standing>)>& visit) {
  if (size_of(grid.encoding().type) <= 4) {
    for_each_standing_by<std::uint32_t>(grid, level, visit);
  } else {
    for_each_standing_by<std::uint64_t>(grid, level, visit);
  }
}

Shallows::Shallows(Shape shape, const Height& level)
    : level_(level), stride_(shape.columns + 1), nibbles_((shape.rows + 2) * stride_ / 2 + 2) {}

void Shallows::add(Cell origin, const GridView& part) {
  for_each_standing(part, level_, [&](Cell first, std::span<const Standing> standings) {
    constexpr std::array<unsigned, 3> kBits{0, kOpen, kOpen | kAtLevel};
    std::uint64_t index = index_of({origin.row + first.row, origin.column + first.column});
    for (const Standing standing : standings) {
      flip(index++, kBits[static_cast<std::size_t>(standing)]);
    }
  });
}

/// Marks distances from `start` until it comes to `goal`, and returns that one's.
std::optional<std::uint64_t> Shallows::spread(std::uint64_t start, std::uint64_t goal,
                                              std::span<const std::uint64_t> steps,
                                              std::uint64_t memory, const Control& control) {
  constexpr std::uint64_t kCellsBetweenChecks = 1 << 16;
  const std::uint64_t most_queued = memory / (sizeof start + 1);
  std::deque<std::uint64_t> queue{start};
  flip(start, kOpen ^ kVisited);
  std::uint64_t distance = 0;
  std::uint64_t visited = 0;
  while ((get(goal) & kStateBits) == kOpen) {
    const auto state = static_cast<unsigned>(kVisited + ++distance % 3);
    // Only a grid that changed since its level was found can leave the goal out of reach.
    if (queue.empty()) throw IoError("the grid changed while it was being read");
    for (std::size_t left = queue.size(); left > 0; --left) {
      const std::uint64_t index = queue.front();
      queue.pop_front();
      for (const std::uint64_t step : steps) {
        if ((get(index + step) & kStateBits) != kOpen) continue;
        flip(index + step, kOpen ^ state);
        queue.push_back(index + step);
      }
      if (queue.size() > most_queued) return std::nullopt;
      if (++visited % kCellsBetweenChecks == 0) {
        control.throw_if_cancelled();
        control.report({"finding the route", visited});
      }
    }
  }
  return distance;
}

std::optional<Crossing> Shallows::cross(Cell from, Cell to, Neighbors neighbors,
                                        std::uint64_t memory, const Control& control) {
  // Steps up and left wrap round. Sides come first, so a route turns corners only to save cells.
  const std::array<std::uint64_t, 8> all_steps{1,           stride_,     0 - stride_, ~0ULL,
                                               stride_ + 1, stride_ - 1, 1 - stride_, ~stride_};
  const std::span steps(all_steps.data(), neighbors == Neighbors::eight ? 8 : 4);
  std::uint64_t index = index_of(from);
  const auto length = spread(index_of(to), index, steps, memory, control);
  if (!length) return std::nullopt;

  Crossing crossing{level_, from, {}};
  const bool route_fits = *length < memory / sizeof(Cell);
  if (route_fits) crossing.route.reserve(*length + 1);
  bool passed = false;
  for (std::uint64_t distance = *length;; --distance) {
    const Cell cell{index / stride_ - 1, index % stride_ - 1};
    if (route_fits) crossing.route.push_back(cell);
    if (!passed && (get(index) & kAtLevel) != 0) {
      crossing.pass = cell;
      passed = true;
    }
    if (distance == 0) return crossing;
    index += *std::find_if(steps.begin(), steps.end(), [&](std::uint64_t step) {
      return (get(index + step) & kStateBits) == kVisited + (distance - 1) % 3;
    });
  }
}

}  // namespace quintet::terrain
