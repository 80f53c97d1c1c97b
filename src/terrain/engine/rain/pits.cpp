#include "terrain/engine/rain/pits.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <deque>

#include "common/core/parallel.hpp"
#include "terrain/engine/drainage/steepest.hpp"
#include "terrain/engine/neighbor_groups.hpp"
#include "terrain/engine/rain/row_window.hpp"
#include "terrain/engine/tile_tree.hpp"
#include "terrain/engine/way_ends.hpp"

namespace quintet::terrain {
namespace {

// These add to the states of `FlowTile`. A waiting cell has its step, but the search across level
// ground may not lead through it until the next round.
constexpr std::uint8_t kInPit = 24;
constexpr std::uint8_t kWaiting = 32;

/// Finds each cell's step down the raw ground, as one state a cell, and from those its pit.
template <class Real>
class PitFinder {
 public:
  PitFinder(const GridView& grid, const RunoffRules& rules, ProgressMeter& progress)
      : grid_(grid),
        rules_(rules),
        progress_(progress),
        shape_(grid.shape()),
        step_count_(static_cast<Step>(rules.neighbors)),
        states_(shape_.cells()) {
    for (Step step = 0; step < kStepCount; ++step) {
      offsets_[step] =
          static_cast<std::uint32_t>(kStepRows[step] * shape_.columns + kStepColumns[step]);
    }
  }

  PitGraph<Real> find(std::span<std::uint32_t> pits) {
    find_steps();
    mark_outlets();
    cross_level_ground(level_exits());
    const Node pit_count = label_cells(pits);
    return {pit_count, find_saddles(pits.data())};
  }

 private:
  /// The steepest kernel's arrays for one tile.
  struct TileHeights {
    explicit TileHeights(const Tiling& tiling) : heights(tiling.array_size()) {}
    std::vector<Real> heights;
    std::array<std::uint8_t, kHaloStride> states{};
  };

  void find_steps() {
    const Tiling tiling(shape_);
    SteepestKernel<Real>* const steepest = active_steepest_kernel<Real>();
    const auto find_in_tile = [&](TileHeights& own, std::size_t tile) {
      const auto [origin, shape] = tiling[tile];
      // The halo is left stale outside the grid, since every cell on the edge is an outlet.
      const Cell first{std::max<std::uint64_t>(origin.row, 1) - 1,
                       std::max<std::uint64_t>(origin.column, 1) - 1};
      const std::size_t count =
          std::min(end_column(tiling[tile]) + 1, shape_.columns) - first.column;
      for (Cell cell = first; cell.row < std::min(end_row(tiling[tile]) + 1, shape_.rows);
           ++cell.row) {
        load_reals(grid_, cell, count, &own.heights[offset_in(tiling[tile], cell)]);
      }
      StepLengths lengths{};
      for (std::uint64_t row = 0; row < shape.rows; ++row) {
        if (row == 0 || rules_.sizes.size() > 1) {
          lengths = step_lengths(size_in_row(rules_.sizes, origin.row + row), rules_.neighbors);
        }
        const Real* heights = &own.heights[offset_at(row, 0)];
        steepest(heights, heights, shape.columns, lengths, own.states.data());
        std::copy_n(own.states.begin(), shape.columns,
                    &state_of({origin.row + row, origin.column}));
      }
    };
    tiling.for_each<TileHeights>(progress_, find_in_tile, tiling);
  }

  void mark_outlets() {
    const auto mark = [&](Cell cell) {
      if (contains({{}, shape_}, cell) && state_of(cell) != kNoDataCell)
        state_of(cell) = kOutletCell;
    };
    Subgrid ground({shape_, rules_.outlets, rules_.neighbors, rules_.sinks}, {{}, grid_});
    trace_outer_nodata(ground, nullptr, progress_);
    for (const Cell sink : rules_.sinks.cells) mark(sink);
    const MaskView sinks = mask_from(rules_.sinks.mask, shape_.columns, {});
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      const bool is_edge = row == 0 || row + 1 == shape_.rows;
      mark({row, 0});
      mark({row, shape_.columns - 1});
      if (!is_edge && sinks.bytes == nullptr && !row_holds(row, kNoDataCell)) continue;
      for (Cell cell{row, 0}; cell.column < shape_.columns; ++cell.column) {
        if (state_of(cell) == kNoDataCell) {
          if (!is_sea(ground, cell)) continue;
          for (Step step = 0; step < step_count_; ++step) mark(neighbor_of(cell, step));
        } else if (is_edge || (sinks.bytes && sinks.bytes[row * sinks.stride + cell.column] != 0)) {
          mark(cell);
        }
      }
    }
  }

  static bool is_sea(const Subgrid& ground, Cell cell) {
    if (ground.nodata_role != NodataRole::outer_sea) return ground.nodata_role == NodataRole::sea;
    const std::uint64_t left = cell.column - cell.column % ground.side;
    const std::uint64_t columns = std::min<std::uint64_t>(ground.side, ground.whole.columns - left);
    return ground.outer_nodata[ground.index_of({cell, {}})]
                              [cell.row % ground.side * columns + cell.column - left];
  }

  /// Gives a step to each level cell beside one of its height that drains, and lists those.
  std::vector<std::uint32_t> level_exits() {
    std::vector<std::uint32_t> exits;
    RowWindow<Real> window(grid_);
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      if (!row_holds(row, kUndrained)) continue;
      window.move_to(row);
      for_each_undrained(row, [&](std::uint32_t cell, std::size_t column) {
        const Real height = window.shifted(0, 0)[column];
        for (Step step = 0; step < step_count_; ++step) {
          if (window.shifted(kStepRows[step], kStepColumns[step])[column] != height) continue;
          const std::uint8_t next = states_[cell + offsets_[step]];
          if (next >= kStepCount && next != kOutletCell) continue;
          states_[cell] = kOnFlat + step;
          return exits.push_back(cell);
        }
      });
    }
    return exits;
  }

  /// Gives the rest of the level cells a step towards the nearest exit, by breadth-first search. It
  /// needs no heights, since two touching cells with no lower neighbour are always level.
  void cross_level_ground(std::vector<std::uint32_t> front) {
    for (std::vector<std::uint32_t> farther; !front.empty(); front.swap(farther)) {
      farther.clear();
      for (const std::uint32_t cell : front) {
        for (const std::uint32_t offset : std::span(offsets_).first(step_count_)) {
          const std::uint32_t next = cell + offset;
          if (states_[next] != kUndrained) continue;
          Step step = 0;
          while (states_[next + offsets_[step]] / kStepCount != kOnFlat / kStepCount) ++step;
          states_[next] = kWaiting + step;
          farther.push_back(next);
        }
      }
      for (const std::uint32_t cell : farther) states_[cell] = kOnFlat + states_[cell] % kStepCount;
    }
  }

  Node label_cells(std::span<std::uint32_t> pits) {
    progress_.advance(shape_.cells());
    for (std::uint32_t cell = 0; cell < pits.size(); ++cell) {
      const std::uint8_t state = states_[cell];
      pits[cell] = state < kUndrained ? cell + offsets_[state % kStepCount] : kWayEnd | kOcean;
    }
    Node count = 0;
    std::deque<std::uint32_t> floor;
    const auto join_pit = [&](std::uint32_t cell) {
      states_[cell] = kInPit;
      pits[cell] = kWayEnd | count;
      floor.push_back(cell);
    };
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      for_each_undrained(row, [&](std::uint32_t first, std::size_t) {
        ++count;
        for (join_pit(first); !floor.empty(); floor.pop_front()) {
          for (const std::uint32_t offset : std::span(offsets_).first(step_count_)) {
            if (states_[floor.front() + offset] == kUndrained) join_pit(floor.front() + offset);
          }
        }
      });
    }
    Scratch<std::uint32_t> unsettled;
    follow_to_ends(pits, unsettled);
    for (std::uint32_t& pit : pits) pit -= kWayEnd;
    return count;
  }

  std::vector<Saddle<Real>> find_saddles(const std::uint32_t* pits) const {
    constexpr std::uint64_t kBandRows = 64;
    const std::vector<Window> bands = cut({{}, shape_}, {kBandRows, shape_.columns});
    std::vector<std::vector<Saddle<Real>>> found(bands.size());
    const auto search = [&](std::size_t band) {
      progress_.advance(bands[band].shape.cells());
      RowWindow<Real> window(grid_);
      std::vector<std::uint8_t> lower(shape_.columns);
      for (std::uint64_t row = bands[band].origin.row; row < end_row(bands[band]); ++row) {
        window.move_to(row);
        find_lower_neighbors(window, lower);
        add_saddles(window, row, lower, pits, found[band]);
      }
      found[band].shrink_to_fit();
    };
    with_threads(progress_.control(),
                 [&] { tbb::parallel_for(std::size_t{0}, bands.size(), search); });
    std::size_t count = 0;
    for (const auto& band : found) count += band.size();
    std::vector<Saddle<Real>> saddles;
    saddles.reserve(count);
    for (auto& band : found)
      std::ranges::copy(std::exchange(band, {}), std::back_inserter(saddles));
    return saddles;
  }

  /// Sets bit i where `kNeighborSteps[i]` is lower, or is as high and comes first in reading order.
  static void find_lower_neighbors(const RowWindow<Real>& window, std::span<std::uint8_t> sets) {
    const Real* above = window.shifted(-1, -1);
    const Real* beside = window.shifted(0, -1);
    const Real* below = window.shifted(1, -1);
    std::uint8_t* __restrict lower = sets.data();
    for (std::size_t i = 0; i < sets.size(); ++i) {
      const Real here = beside[i + 1];
      lower[i] = static_cast<std::uint8_t>(
          (above[i + 1] <= here ? 1 : 0) | (above[i + 2] <= here ? 2 : 0) |
          (beside[i + 2] < here ? 4 : 0) | (below[i + 2] < here ? 8 : 0) |
          (below[i + 1] < here ? 16 : 0) | (below[i] < here ? 32 : 0) |
          (beside[i] <= here ? 64 : 0) | (above[i] <= here ? 128 : 0));
    }
  }

  /// Lower neighbours that touch are already joined below a cell. So it needs a saddle only to the
  /// lowest of each such group, and none at all if it steps down into the only group.
  void add_saddles(const RowWindow<Real>& window, std::uint64_t row,
                   std::span<const std::uint8_t> lower, const std::uint32_t* pits,
                   std::vector<Saddle<Real>>& saddles) const {
    constexpr std::array<unsigned, 8> kReadingOrder{7, 0, 1, 6, 2, 5, 4, 3};
    const bool diagonals = rules_.neighbors == Neighbors::eight;
    const auto& groups = kNeighborGroups[diagonals ? 1 : 0];
    for (std::size_t column = 0; column < lower.size(); ++column) {
      const std::size_t cell = row * shape_.columns + column;
      if (groups[lower[column]].other_group == 0 && states_[cell] < kStepCount) continue;
      for (unsigned left = lower[column] & (diagonals ? 0xff : 0x55); left != 0;) {
        unsigned lowest = 0;
        Real least = NAN;
        for (const unsigned i : kReadingOrder) {
          const Real height = window.shifted(kNeighborSteps[i][0], kNeighborSteps[i][1])[column];
          const bool is_lowest = (left >> i & 1) != 0 && !(height >= least);
          lowest = is_lowest ? i : lowest;
          least = is_lowest ? height : least;
        }
        const auto [rows, columns] = kNeighborSteps[lowest];
        const Node other = pits[cell + rows * shape_.columns + columns];
        if (other != pits[cell])
          saddles.push_back({window.shifted(0, 0)[column], pits[cell], other});
        left &= ~group_of(lowest, lower[column], diagonals);
      }
    }
  }

  std::uint8_t& state_of(Cell cell) { return states_[cell.row * shape_.columns + cell.column]; }

  [[nodiscard]] bool row_holds(std::uint64_t row, std::uint8_t state) const {
    return std::memchr(&states_[row * shape_.columns], state, shape_.columns) != nullptr;
  }

  /// Calls `visit` with the index and the column of each cell of `row` that has no step yet.
  template <class Visit>
  void for_each_undrained(std::uint64_t row, Visit visit) {
    const std::uint8_t* first = &states_[row * shape_.columns];
    for (std::size_t column = 0; column < shape_.columns; ++column) {
      const void* found = std::memchr(first + column, kUndrained, shape_.columns - column);
      if (found == nullptr) return;
      column = static_cast<const std::uint8_t*>(found) - first;
      visit(static_cast<std::uint32_t>(row * shape_.columns + column), column);
    }
  }

  const GridView& grid_;
  const RunoffRules& rules_;
  ProgressMeter& progress_;
  Shape shape_;
  Step step_count_;
  std::array<std::uint32_t, kStepCount> offsets_{};  ///< Those that go back rely on wrapping.
  std::vector<std::uint8_t> states_;
};

}  // namespace

template <class Real>
PitGraph<Real> find_pits(const GridView& grid, const RunoffRules& rules,
                         std::span<std::uint32_t> pits, ProgressMeter& progress) {
  return PitFinder<Real>(grid, rules, progress).find(pits);
}

template PitGraph<float> find_pits(const GridView&, const RunoffRules&, std::span<std::uint32_t>,
                                   ProgressMeter&);
template PitGraph<double> find_pits(const GridView&, const RunoffRules&, std::span<std::uint32_t>,
                                    ProgressMeter&);
template PitGraph<long double> find_pits(const GridView&, const RunoffRules&,
                                         std::span<std::uint32_t>, ProgressMeter&);

}  // namespace quintet::terrain
