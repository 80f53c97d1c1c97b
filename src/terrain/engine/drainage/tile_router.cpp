#include "terrain/engine/drainage/tile_router.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "terrain/engine/drainage/exit_search.hpp"
#include "terrain/engine/drainage/offset_list.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/neighbor_groups.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {
namespace {

constexpr Label kUnlabelled = std::numeric_limits<Label>::max();

/// Maps a set of lower neighbours to itself if they fall in several groups that do not touch, and
/// else to none. Those of one group are joined below the cell, so no best pass leads from it.
constexpr auto kSaddleSteps = [] {
  std::array<std::uint8_t, 256> steps{};
  for (unsigned lower = 0; lower < steps.size(); ++lower) {
    unsigned clockwise = 0;
    for (Step step = 0; step < kStepCount; ++step) {
      const std::array move{kStepRows[step], kStepColumns[step]};
      clockwise |= (lower >> step & 1)
                   << (std::ranges::find(kNeighborSteps, move) - kNeighborSteps.begin());
    }
    const bool is_saddle = kNeighborGroups[1][clockwise].other_group != 0;
    if (is_saddle) steps[lower] = static_cast<std::uint8_t>(lower);
  }
  return steps;
}();

constexpr unsigned lower_steps(NeighborSets sets) { return sets & 0xff; }
constexpr unsigned even_steps(NeighborSets sets) { return sets >> 8; }

}  // namespace

template <class Real>
TileRouter<Real>::TileRouter(const FilledPart& part, const Tiling& tiling)
    : part_(part),
      tiling_(tiling),
      flow_(tiling, part.neighbors),
      heights_(tiling.array_size()),
      levels_(tiling.array_size()),
      sets_(tiling.array_size()),
      labels_(tiling.array_size()),
      targets_(tiling.array_size()) {
  listed_.claim(tiling.array_size());
}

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
    compare_(&levels_[first], &heights_[first], tile_.shape.columns, &sets_[first]);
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
  const auto list = [&](auto is_wanted, std::vector<Offset>& cells) {
    Offset* end = listed_.data();
    for (std::uint64_t row = 0; row < tile_.shape.rows; ++row) {
      end = append_offsets(&flow_[0], offset_at(row, 0), tile_.shape.columns, is_wanted, end);
    }
    cells.assign(listed_.data(), end);
  };
  list([](std::uint8_t state) { return (state >= kOnFlat) & (state <= kUndrained); }, flats_);
  const bool has_sinks = part_.sinks.bytes != nullptr;
  std::erase_if(flats_, [&](Offset cell) {
    // No outlet is under water, and a cell whose neighbours are all even with it touches no sea.
    const bool may_be_outlet =
        (levels_[cell] == heights_[cell]) & (has_sinks | (even_steps(sets_[cell]) != 0xff));
    if (!may_be_outlet || !is_outlet(cell)) return false;
    flow_[cell] = kOutletCell;
    return true;
  });
  list([](std::uint8_t state) { return state == kUndrained; }, undrained_);
}

/// Drains the level ground that touches a cell of its own height which already drains.
template <class Real>
void TileRouter<Real>::drain_level_ground() {
  exits_.clear();
  for (const Offset cell : undrained_) {
    if (even_steps(sets_[cell]) == 0 || flow_.is_amid_undrained(cell)) continue;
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

/// Gives each stretch of undrained ground a label. Returns the count of labels, with `kOcean`.
template <class Real>
Label TileRouter<Real>::label_pits() {
  Label count = kOcean + 1;
  for (const Offset pit : undrained_) {
    if (flow_[pit] != kUndrained || labels_[pit] != kUnlabelled) continue;
    labels_[pit] = count;
    if (even_steps(sets_[pit]) != 0) trail_.push_back(pit);
    while (!trail_.empty()) {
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
  return count;
}

/// Labels each cell of a flat by where its way ends: in a pit, at a step out of the tile, or off
/// the flat, which is `kOcean`. Returns the count of labels.
template <class Real>
Label TileRouter<Real>::label_basins() {
  std::ranges::fill(labels_, kOcean);
  for (const Offset cell : flats_) {
    labels_[cell] = kUnlabelled;
    targets_[cell] = flow_.receiver_of(cell);
  }
  Label count = label_pits();
  for_each_rim_cell(tile_.shape, [&](Offset cell) {
    if (labels_[cell] == kUnlabelled && flow_[targets_[cell]] == kHaloCell) labels_[cell] = count++;
  });
  // Each round of pointer jumping halves the ways that are left, and has no branch to mispredict.
  Offset* const waiting = listed_.data();
  Offset* end = waiting;
  for (const Offset cell : flats_) {
    *end = cell;
    end += labels_[cell] == kUnlabelled;
  }
  while (end != waiting) {
    for (const Offset cell : std::span(waiting, std::exchange(end, waiting))) {
      const Offset target = targets_[cell];
      const Label label = labels_[cell] = labels_[target];
      targets_[cell] = targets_[target];
      *end = cell;
      end += label == kUnlabelled;
    }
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

/// Adds the passes along those of `steps` that lead into another basin of the cell's flat.
template <class Real>
void TileRouter<Real>::connect(Offset cell, unsigned steps) {
  const Label label = labels_[cell];
  // A pass between cells of one height is seen from both, so only one of them adds it.
  unsigned lesser = 0;
  unsigned other = 0;
  for_each_step(part_.neighbors, [&](Step step) {
    const Label next = labels_[cell + kStepOffsets[step]];
    lesser |= static_cast<unsigned>(next < label) << step;
    other |= static_cast<unsigned>(next != label) << step;
  });
  for (steps &= lesser | (other & lower_steps(sets_[cell])); steps != 0; steps &= steps - 1) {
    const auto step = static_cast<Step>(std::countr_zero(steps));
    const Offset next = cell + kStepOffsets[step];
    if ((flow_[next] == kHaloCell) | (levels_[next] != levels_[cell])) continue;
    const unsigned length = flow_.steps_to_exit(cell) + flow_.steps_to_exit(next);
    passes_.add(pass_at(cell, step, length, label, labels_[next]));
  }
}

/// Each pass is found from its higher cell. A pass to a cell that drains off the flat is found from
/// the cell on the flat, since only those are searched.
template <class Real>
void TileRouter<Real>::connect_basins() {
  passes_.clear();
  const bool has_diagonals = part_.neighbors == Neighbors::eight;
  const auto steps_from = [&](Offset cell) {
    const unsigned lower = lower_steps(sets_[cell]);
    const unsigned in_basin = labels_[cell] != kOcean ? 0xff : 0;
    return (has_diagonals ? kSaddleSteps[lower] : lower) | (even_steps(sets_[cell]) & in_basin);
  };
  Offset* end = listed_.data();
  for (const Offset cell : flats_) {
    *end = cell;
    end += steps_from(cell) != 0;
  }
  for (const Offset cell : std::span(listed_.data(), end)) {
    if (!flow_.is_amid_undrained(cell)) connect(cell, steps_from(cell));
  }
  // The lower neighbours of a rim cell may be joined only outside the tile.
  for_each_rim_cell(tile_.shape, [&](Offset cell) {
    if (flow_[cell] >= kOnFlat && flow_[cell] < kUndrained) connect(cell, lower_steps(sets_[cell]));
  });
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
  std::vector<Node> parents(summary.terminal_count);
  drop_needless_passes(summary.passes, parents);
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
    if (flow_[cell] == kOnFlat + step) {
      pass.high = pass.low = Pass<Real>::kAlreadyTaken;
    }
  });
}

template class TileRouter<float>;
template class TileRouter<double>;
template class TileRouter<long double>;

}  // namespace quintet::terrain
