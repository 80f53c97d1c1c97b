#include "terrain/engine/route_search.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {
namespace {

template <class Key, class Visit>
void classify_cells_as(const GridView& grid, const Height& level, const Visit& visit) {
  const Codec codec(grid.encoding());
  const Kernels<Key> kernels = active_kernels<Key>();
  const auto lowest = static_cast<Key>(codec.keys_of(level).first);
  const auto highest = static_cast<Key>(codec.keys_of(level).second);
  std::array<Key, kTileSide> keys{};
  std::array<std::uint8_t, kTileSide> has_data{};
  std::array<Submersion, kTileSide> submersions{};
  for (std::uint64_t row = grid.shape().rows; row-- > 0;) {
    for (std::uint64_t end = grid.shape().columns; end > 0;) {
      const std::size_t count = std::min<std::uint64_t>(end, kTileSide);
      end -= count;
      encode_row(kernels, codec, grid, {row, end}, count, keys.data(), has_data.data());
      for (std::size_t i = 0; i < count; ++i) {
        const Submersion wet = keys[i] < lowest ? Submersion::below : Submersion::at;
        const bool is_valid = has_data[i] != 0;
        const bool is_low = keys[i] <= highest;
        submersions[i] = (is_valid & is_low) ? wet : Submersion::above;
      }
      visit({row, end}, {submersions.data(), count});
    }
  }
}

}  // namespace

void classify_cells(const GridView& grid, const Height& level,
                    const std::function<void(Cell, std::span<const Submersion>)>& visit) {
  if (size_of(grid.encoding().type) <= 4) {
    classify_cells_as<std::uint32_t>(grid, level, visit);
  } else {
    classify_cells_as<std::uint64_t>(grid, level, visit);
  }
}

RouteSearch::RouteSearch(Shape shape, const Height& level)
    : level_(level), stride_(shape.columns + 1), nibbles_((shape.rows + 2) * stride_ / 2 + 2) {}

void RouteSearch::add(Cell origin, const GridView& part) {
  classify_cells(part, level_, [&](Cell first, std::span<const Submersion> submersions) {
    constexpr std::array<unsigned, 3> kBits{0, kOpen, kOpen | kAtLevel};
    std::uint64_t index = index_of({origin.row + first.row, origin.column + first.column});
    for (const Submersion submersion : submersions) {
      flip(index++, kBits[static_cast<std::size_t>(submersion)]);
    }
  });
}

/// Marks cells with their distance from `start` until it meets `goal`, whose distance it returns.
std::optional<std::uint64_t> RouteSearch::label_distances(std::uint64_t start, std::uint64_t goal,
                                                          std::span<const std::uint64_t> steps,
                                                          std::uint64_t memory,
                                                          const Control& control) {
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

std::optional<Crossing> RouteSearch::find_route(Cell from, Cell to, Neighbors neighbors,
                                                std::uint64_t memory, const Control& control) {
  // Steps up and left rely on unsigned wrapping. Diagonals come last, so a tie avoids them.
  const std::array<std::uint64_t, 8> all_steps{1,           stride_,     0 - stride_, ~0ULL,
                                               stride_ + 1, stride_ - 1, 1 - stride_, ~stride_};
  const std::span steps(all_steps.data(), neighbors == Neighbors::eight ? 8 : 4);
  std::uint64_t index = index_of(from);
  const auto length = label_distances(index_of(to), index, steps, memory, control);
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
