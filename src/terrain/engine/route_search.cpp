#include "terrain/engine/route_search.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "terrain/engine/kernels.hpp"

namespace quintet::terrain {
namespace {

constexpr std::uint64_t kBytesPerQueuedCell = sizeof(std::uint64_t) + 1;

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

void RouteSearch::mark_end(std::uint64_t index, bool is_start, bool is_goal) {
  if ((get(index) & kStateBits) != kOpen) return;
  flip(index, kOpen ^ (is_goal ? kVisited : kStart));
  if (is_start && is_goal) nearest_start_ = std::min(nearest_start_, index);
}

void RouteSearch::mark_ends(const Window& window, const std::uint8_t* starts,
                            const std::uint8_t* goals) {
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    std::uint64_t index = index_of({window.origin.row + row, window.origin.column});
    for (std::uint64_t left = window.shape.columns; left > 0; --left, ++index, ++starts, ++goals) {
      if (*starts != 0 || *goals != 0) mark_end(index, *starts != 0, *goals != 0);
    }
  }
}

/// Marks cells with their distance from the goals in `queue` until it meets a start, whose distance
/// it returns.
std::optional<std::uint64_t> RouteSearch::label_distances(std::deque<std::uint64_t> queue,
                                                          std::span<const std::uint64_t> steps,
                                                          std::uint64_t memory,
                                                          const Control& control) {
  constexpr std::uint64_t kCellsBetweenChecks = 1 << 16;
  const std::uint64_t most_queued = memory / kBytesPerQueuedCell;
  std::uint64_t distance = 0;
  std::uint64_t visited = 0;
  while (nearest_start_ == UINT64_MAX) {
    const auto state = static_cast<unsigned>(kVisited + ++distance % 3);
    // Only a grid that changed since its level was found can leave the goal out of reach.
    if (queue.empty()) throw IoError("the grid changed while it was being read");
    for (std::size_t left = queue.size(); left > 0; --left) {
      const std::uint64_t index = queue.front();
      queue.pop_front();
      for (const std::uint64_t step : steps) {
        const unsigned before = get(index + step) & kStateBits;
        if ((before & kOpenBits) != kOpen) continue;
        if (before == kStart) nearest_start_ = std::min(nearest_start_, index + step);
        flip(index + step, before ^ state);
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
  mark_end(index_of(from), true, from == to);
  mark_end(index_of(to), false, true);
  return search_from({index_of(to)}, neighbors, memory, control);
}

std::optional<Crossing> RouteSearch::find_marked_route(Neighbors neighbors, std::uint64_t memory,
                                                       const Control& control) {
  std::deque<std::uint64_t> goals;
  for (std::uint64_t index = 0; index < 2 * nibbles_.size(); ++index) {
    if ((get(index) & kStateBits) != kVisited) continue;
    goals.push_back(index);
    if (goals.size() > memory / kBytesPerQueuedCell) return std::nullopt;
  }
  return search_from(std::move(goals), neighbors, memory, control);
}

std::optional<Crossing> RouteSearch::search_from(std::deque<std::uint64_t> goals,
                                                 Neighbors neighbors, std::uint64_t memory,
                                                 const Control& control) {
  // Steps up and left rely on unsigned wrapping. Diagonals come last, so a tie avoids them.
  const std::array<std::uint64_t, 8> all_steps{1,           stride_,     0 - stride_, ~0ULL,
                                               stride_ + 1, stride_ - 1, 1 - stride_, ~stride_};
  const std::span steps(all_steps.data(), neighbors == Neighbors::eight ? 8 : 4);
  const auto length = label_distances(std::move(goals), steps, memory, control);
  if (!length) return std::nullopt;

  std::uint64_t index = nearest_start_;
  Crossing crossing{level_, {}, {}};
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
