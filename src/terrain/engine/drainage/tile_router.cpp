#include "terrain/engine/drainage/tile_router.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {
namespace {

constexpr Label kUnlabelled = std::numeric_limits<Label>::max();

}  // namespace

template <class Real>
TileRouter<Real>::TileRouter(const FilledPart& part, const Tiling& tiling)
    : part_(part),
      tiling_(tiling),
      flow_(tiling, part.neighbors),
      heights_(tiling.array_size()),
      levels_(tiling.array_size()),
      labels_(tiling.array_size()) {}

template <class Real>
FlatSummary<Real> TileRouter<Real>::route(std::size_t tile, Plane<std::uint8_t> states) {
  tile_number_ = static_cast<std::uint32_t>(tile);
  tile_ = tiling_[tile];
  load(part_.heights, heights_);
  load(part_.levels, levels_);
  find_steps();
  list_flats();
  drain_level_ground();
  const Label basin_count = label_basins();
  connect_basins();
  FlatSummary<Real> summary = drain_inner_basins(basin_count);
  store_tile(&flow_[0], tile_, states);
  return summary;
}

/// Loads the tile and its halo, which has no data where it lies outside the grid.
template <class Real>
void TileRouter<Real>::load(const GridView& grid, std::vector<Real>& reals) const {
  constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();
  const Window halo = with_halo(tile_, part_.whole);
  const std::uint64_t first = halo.origin.column - covered_.origin.column;
  const std::size_t count = halo.shape.columns;
  const std::size_t bytes = count * size_of(grid.encoding().type);
  for (std::uint64_t i = 0; i < tile_.shape.rows + 2; ++i) {
    const std::uint64_t row = tile_.origin.row + i - 1 - covered_.origin.row;
    Real* line = &reals[i * kHaloStride];
    if (row >= covered_.shape.rows) {
      std::fill_n(line, kHaloStride, kNan);
      continue;
    }
    if (row + kRowsAhead < covered_.shape.rows) {
      prefetch(address_of(grid, {row + kRowsAhead, first}), bytes);
    }
    line[0] = line[tile_.shape.columns + 1] = kNan;
    load_reals(grid, {row, first}, count, line + (tile_.origin.column == 0 ? 1 : 0));
  }
}

template <class Real>
void TileRouter<Real>::find_steps() {
  StepLengths lengths{};
  for (std::uint64_t row = 0; row < tile_.shape.rows; ++row) {
    if (row == 0 || part_.sizes.size() > 1) {
      lengths = step_lengths(size_in_row(part_.sizes, tile_.origin.row + row), part_.neighbors);
    }
    const Offset first = offset_at(row, 0);
    steepest_(&levels_[first], &heights_[first], tile_.shape.columns, lengths, &flow_[first]);
  }
  flow_.close_halo(tile_.shape);
}

template <class Real>
bool TileRouter<Real>::is_outlet(Offset cell) const {
  bool beside_no_data = false;
  for (const Offset step : kStepOffsets) beside_no_data |= std::isnan(heights_[cell + step]);
  const MaskView sinks = part_.sinks;
  if (!beside_no_data && sinks.bytes == nullptr) return false;
  const auto is_sink = [&](Cell place) {
    return sinks.bytes != nullptr &&
           *mask_from(sinks, covered_.shape.columns, relative_to(covered_, place)).bytes != 0;
  };
  const auto steps = std::span(kStepOffsets).first(static_cast<std::size_t>(part_.neighbors));
  const auto leads_to_sea = [&](Offset step) {
    if (!std::isnan(heights_[cell + step])) return false;
    const Cell next = cell_at(tile_, cell + step);
    return part_.nodata_is_sea || !contains({{}, part_.whole}, next) || is_sink(next);
  };
  return is_sink(cell_at(tile_, cell)) ||
         (beside_no_data && std::ranges::any_of(steps, leads_to_sea));
}

/// Lists the cells on flats, and marks the outlets among them as such instead.
template <class Real>
void TileRouter<Real>::list_flats() {
  flats_.resize(tile_.shape.cells() + 1);
  Offset* end = flats_.data();
  for (std::uint64_t row = 0; row < tile_.shape.rows; ++row) {
    const Offset first = offset_at(row, 0);
    const std::uint8_t* states = &flow_[first];
    for (Offset i = 0, count = static_cast<Offset>(tile_.shape.columns); i < count; ++i) {
      *end = first + i;
      end += states[i] >= kOnFlat && states[i] <= kUndrained;
    }
  }
  flats_.resize(end - flats_.data());
  undrained_.clear();
  std::erase_if(flats_, [&](Offset cell) {
    if (is_outlet(cell)) flow_[cell] = kOutletCell;
    if (flow_[cell] == kUndrained) undrained_.push_back(cell);
    return flow_[cell] == kOutletCell;
  });
}

/// Drains the level ground that touches a cell of its own height which already drains.
template <class Real>
void TileRouter<Real>::drain_level_ground() {
  exits_.clear();
  for (const Offset cell : undrained_) {
    unsigned ways_out = 0;
    for_each_step(part_.neighbors, [&](Step step) {
      const Offset next = cell + kStepOffsets[step];
      const bool drains = (flow_[next] != kUndrained) & (flow_[next] != kHaloCell);
      ways_out |= static_cast<unsigned>(drains & (heights_[next] == heights_[cell])) << step;
    });
    if (ways_out != 0) exits_.push_back({cell, static_cast<Step>(std::countr_zero(ways_out))});
  }
  flow_.measure_banks(undrained_, exits_);
  flow_.route(exits_);
}

/// Labels each cell of a flat by where its way ends: in a pit, at a step out of the tile, or off
/// the flat, which is `kOcean`. Returns the count of labels.
template <class Real>
Label TileRouter<Real>::label_basins() {
  std::ranges::fill(labels_, kOcean);
  for (const Offset cell : flats_) labels_[cell] = kUnlabelled;
  Label count = kOcean + 1;
  for (const Offset pit : undrained_) {
    if (flow_[pit] != kUndrained || labels_[pit] != kUnlabelled) continue;
    labels_[pit] = count;
    for (trail_.assign(1, pit); !trail_.empty();) {
      const Offset cell = trail_.back();
      trail_.pop_back();
      for_each_step(part_.neighbors, [&](Step step) {
        const Offset near = cell + kStepOffsets[step];
        if ((flow_[near] != kUndrained) | (labels_[near] == count)) return;
        labels_[near] = count;
        trail_.push_back(near);
      });
    }
    ++count;
  }
  for (const Offset start : flats_) {
    Offset end = start;
    while (labels_[end] == kUnlabelled) end = flow_.receiver_of(end);
    const Label label = flow_[end] == kHaloCell ? count++ : labels_[end];
    for (Offset cell = start; cell != end; cell = flow_.receiver_of(cell)) labels_[cell] = label;
  }
  return count;
}

template <class Real>
Pass<Real> TileRouter<Real>::pass_at(Offset cell, Step step, std::uint32_t tie, Node a,
                                     Node b) const {
  const Real near = heights_[cell];
  const Real far = heights_[cell + kStepOffsets[step]];
  return {std::max(near, far), std::min(near, far),   tie, a, b,
          tile_number_,        cell & kPackedOffsets, step};
}

template <class Real>
void TileRouter<Real>::connect_basins() {
  passes_.clear();
  for (const Offset cell : flats_) {
    const Label label = labels_[cell];
    if (label == kOcean) continue;
    unsigned steps = 0;
    for_each_step(part_.neighbors, [&](Step step) {
      const Offset next = cell + kStepOffsets[step];
      steps |= static_cast<unsigned>((labels_[next] < label) & (levels_[next] == levels_[cell]))
               << step;
    });
    for (; steps != 0; steps &= steps - 1) {
      const auto step = static_cast<Step>(std::countr_zero(steps));
      const Offset next = cell + kStepOffsets[step];
      if (flow_[next] == kHaloCell) continue;
      const unsigned length = flow_.steps_to_exit(cell) + flow_.steps_to_exit(next);
      passes_.add(pass_at(cell, step, length, label, labels_[next]));
    }
  }
}

/// Carves a way from each basin that does not touch the rim to a terminal, and sums up the rest.
template <class Real>
FlatSummary<Real> TileRouter<Real>::drain_inner_basins(Label basin_count) {
  FlatSummary<Real> summary;
  std::vector<Node> terminals(basin_count, kOcean);
  std::vector<std::uint8_t> is_terminal(basin_count);
  is_terminal[kOcean] = 1;
  for_each_rim_cell(tile_.shape, [&](Offset cell) {
    const Label basin = labels_[cell];
    if (is_terminal[basin] == 0) terminals[basin] = summary.terminal_count++;
    is_terminal[basin] = 1;
    summary.rim.push_back(static_cast<Label>(terminals[basin]));
    if (basin != kOcean) list_crossings(cell, terminals[basin], summary.crossings);
  });
  exits_.clear();
  choose_exits<Real>(passes_.passes(), std::move(is_terminal), [&](const Pass<Real>& exit) {
    terminals[exit.a] = terminals[exit.b];
    flow_.carve(exit.cell, exit.step, exits_);
  });
  flow_.route(exits_);
  for (Pass<Real> pass : passes_.passes()) {
    pass.a = terminals[pass.a];
    pass.b = terminals[pass.b];
    if (pass.a != pass.b) summary.passes.push_back(pass);
  }
  return summary;
}

template <class Real>
void TileRouter<Real>::list_crossings(Offset cell, Node terminal,
                                      std::vector<Pass<Real>>& crossings) {
  // On level ground, the best crossing is far from the banks, or else in the middle of the side.
  const auto off_centre = [](std::uint64_t position, std::uint64_t length) {
    return static_cast<std::uint32_t>(std::max(position, length - position));
  };
  const Cell local = cell_at({}, cell);
  const std::uint32_t tie =
      (UINT16_MAX - flow_.steps_to_bank(cell)) << 16 |
      (off_centre(local.row, tile_.shape.rows) + off_centre(local.column, tile_.shape.columns));
  for_each_step(part_.neighbors, [&](Step step) {
    const Offset next = cell + kStepOffsets[step];
    if (flow_[next] != kHaloCell || levels_[next] != levels_[cell]) return;
    Pass<Real>& pass = crossings.emplace_back(pass_at(cell, step, tie, terminal, kNoNode));
    // A step downhill is no pass at all. It is taken first, as if there were no seam.
    if (flow_[cell] == kOnFlat + step)
      pass.high = pass.low = -std::numeric_limits<Real>::infinity();
  });
}

template class TileRouter<float>;
template class TileRouter<double>;
template class TileRouter<long double>;

}  // namespace quintet::terrain
