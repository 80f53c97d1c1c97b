// Flow directions in three rounds: each tile alone, the graph of the tiles' terminals, and each
// tile again. Only the middle round sees more than a tile, and it reads nothing but their
// summaries.

#include <cstring>
#include <vector>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/drainage/tile_router.hpp"
#include "terrain/engine/tile_tree.hpp"

namespace quintet::terrain {
namespace {

/// The cell and the step by which a terminal's water leaves it.
struct TerminalExit {
  Cell cell;
  Step step;
};

/// Returns the exits that lie in each tile.
template <class Real>
std::vector<std::vector<TerminalExit>> join_flats(std::vector<FlatSummary<Real>> summaries,
                                                  const Tiling& tiling, const Control& control) {
  std::vector<std::uint64_t> first_nodes{0};
  for (const auto& summary : summaries) {
    first_nodes.push_back(first_nodes.back() + summary.terminal_count - 1);
  }
  const auto node_of = [&](std::size_t tile, Node terminal) {
    return terminal == kOcean ? kOcean : static_cast<Node>(first_nodes[tile] + terminal);
  };
  std::vector<Pass<Real>> passes;
  PassSet<Real> best;
  for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
    control.throw_if_cancelled();
    best.clear();
    for (Pass<Real> pass : std::exchange(summaries[tile].passes, {})) {
      pass.a = node_of(tile, pass.a);
      pass.b = node_of(tile, pass.b);
      best.add(pass);
    }
    for (Pass<Real> pass : std::exchange(summaries[tile].crossings, {})) {
      const Cell far = neighbor_of(pass.cell, pass.step);
      const std::size_t other = tiling.tile_of(far);
      const std::size_t along_rim = tiling.rim_number(far) - tiling.first_rim_number(other);
      pass.a = node_of(tile, pass.a);
      pass.b = node_of(other, summaries[other].rim[along_rim]);
      best.add(pass);
    }
    passes.insert(passes.end(), best.passes().begin(), best.passes().end());
  }
  if (std::max<std::uint64_t>(passes.size(), first_nodes.back()) > INT32_MAX) {
    throw LimitError("the grid has more than 2^31 passes between its tiles");
  }
  std::vector<std::uint8_t> drained(first_nodes.back() + 1);
  drained[kOcean] = 1;
  std::vector<std::vector<TerminalExit>> exits(tiling.size());
  choose_exits<Real>(passes, std::move(drained), [&](const Pass<Real>& exit) {
    exits[tiling.tile_of(exit.cell)].push_back({exit.cell, exit.step});
  });
  return exits;
}

/// Drains a tile's terminals by their exits, and turns the states of its cells into codes.
void finish_directions(FlowTile& flow, const Window& tile, std::span<const TerminalExit> exits,
                       std::uint8_t* first_cell, std::size_t stride) {
  static constexpr auto kCodes = [] {
    std::array<std::uint8_t, kHaloCell> codes{};
    for (std::size_t state = 0; state < kUndrained; ++state) {
      codes[state] = kStepCodes[state % kStepCount];
    }
    codes[kNoDataCell] = kFlowNoData;
    return codes;
  }();
  const auto [rows, columns] = tile.shape;
  std::vector<Offset> undrained;
  for (std::uint64_t row = 0; row < rows; ++row) {
    std::uint8_t* states = &flow[offset_at(row, 0)];
    std::memcpy(states, first_cell + row * stride, columns);
    if (std::memchr(states, kUndrained, columns) == nullptr) continue;
    for (std::uint64_t column = 0; column < columns; ++column) {
      if (states[column] == kUndrained) undrained.push_back(offset_at(row, column));
    }
  }
  flow.close_halo(tile.shape);
  std::vector<LevelExit> level_exits;
  for (const auto& exit : exits) flow.carve(offset_in(tile, exit.cell), exit.step, level_exits);
  if (!level_exits.empty()) {
    flow.measure_banks(undrained, {});
    flow.route(level_exits);
  }
  for (std::uint64_t row = 0; row < rows; ++row) {
    const std::uint8_t* states = &flow[offset_at(row, 0)];
    std::transform(states, states + columns, first_cell + row * stride,
                   [](std::uint8_t state) { return kCodes[state]; });
  }
}

template <class Real>
void route_tiles(const FilledGrid& grid, std::uint8_t* directions, ProgressMeter& progress) {
  const Tiling tiling(grid.ground.whole);
  std::vector<FlatSummary<Real>> summaries(tiling.size());
  const auto route = [&](TileRouter<Real>& router, std::size_t tile) {
    summaries[tile] = router.route(tiling[tile], directions);
  };
  tiling.for_each<TileRouter<Real>>(progress, route, grid, tiling);
  const auto exits = join_flats(std::move(summaries), tiling, progress.control());
  const auto finish = [&](FlowTile& flow, std::size_t tile) {
    const std::size_t stride = grid.ground.whole.columns;
    const Cell origin = tiling[tile].origin;
    finish_directions(flow, tiling[tile], exits[tile],
                      directions + origin.row * stride + origin.column, stride);
  };
  tiling.for_each<FlowTile>(progress, finish, tiling);
}

}  // namespace

void drain(const GridView& grid, std::span<std::uint8_t> directions,
           std::span<const CellSize> sizes, Outlets outlets, const Control& control) {
  const Shape shape = grid.shape();
  require_one_a_cell(directions.size(), shape, "directions");
  require_apart(grid, std::as_bytes(directions));
  require_sizes(sizes, shape);
  const Task task{shape, outlets, Neighbors::eight};
  ProgressMeter progress(control, "draining", (4 + tracing_visits(task)) * shape.cells());
  Subgrid ground(task, {{}, grid});
  trace_outer_nodata(ground, nullptr, progress);
  Scratch<std::byte> levels;
  flood_subgrid(ground, nullptr, {levels.claim(shape.cells() * ground.codec.bytes)}, progress);

  prefer_huge_pages(directions.data(), directions.size());
  const FilledGrid filled{ground, {levels.data(), shape, grid.encoding(), 0, grid.valid()}, sizes};
  std::visit([&]<class Number>(
                 Number) { route_tiles<RealFor<Number>>(filled, directions.data(), progress); },
             zero_of(grid.encoding().type));
}

}  // namespace quintet::terrain
