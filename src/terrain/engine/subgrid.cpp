#include "terrain/engine/subgrid.hpp"

#include <atomic>
#include <functional>
#include <numeric>

#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

constinit std::atomic<std::size_t> current_tile_side = kTileSide;

NodataRole nodata_role_for(Outlets outlets) {
  if (outlets == Outlets::edge) return NodataRole::walls;
  return outlets == Outlets::nodata ? NodataRole::sea : NodataRole::outer_sea;
}

}  // namespace

std::size_t tile_side() { return current_tile_side; }

ForcedTileSide::ForcedTileSide(std::size_t side) : previous_(current_tile_side.exchange(side)) {}
ForcedTileSide::~ForcedTileSide() { current_tile_side = previous_; }

TiledCells::TiledCells(std::span<const Cell> cells, const Window& window, std::size_t side) {
  if (cells.empty()) return;
  if (cells.size() > INT32_MAX) throw LimitError("more than 2^31 cells are named at once");
  const std::size_t across = divide_up(window.shape.columns, side);
  const auto for_each_inside = [&](auto visit) {
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
      if (!contains(window, cells[index])) continue;
      const std::uint64_t row = cells[index].row - window.origin.row;
      const std::uint64_t column = cells[index].column - window.origin.column;
      visit(row / side * across + column / side,
            Entry{index, static_cast<Place>(row % side * kTileSide + column % side)});
    }
  };
  starts_.resize(divide_up(window.shape.rows, side) * across + 1);
  for_each_inside([&](std::size_t tile, Entry) { ++starts_[tile]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for_each_inside([&](std::size_t tile, Entry entry) { entries_[--starts_[tile]] = entry; });
}

Subgrid::Subgrid(const Task& task, const Tile& tile, std::span<const Cell> queried)
    : origin(tile.origin),
      grid(tile.grid),
      codec(grid.encoding()),
      whole(task.shape),
      diagonals(task.neighbors == Neighbors::eight),
      floods(std::holds_alternative<Sources>(task.water)) {
  const Window window{origin, grid.shape()};
  require_shape(whole);
  require_inside(whole, window);
  queries = TiledCells(queried, window, side);
  const Sources& given = sources_of(task);
  const std::string_view role = floods ? "the source" : "the sink";
  for (const Cell cell : given.cells) {
    require_inside(whole, cell, role);
    if (contains(window, cell) && !grid.at({cell.row - origin.row, cell.column - origin.column})) {
      throw InputError(no_data_message(cell, role));
    }
  }
  edge_is_source = !floods || given.edge;
  if (!floods) nodata_role = nodata_role_for(std::get<Outlets>(task.water));
  if (given.nodata) nodata_role = NodataRole::sea;
  source_mask = mask_from(tile.sources, window.shape.columns, {});
  sources = TiledCells(given.cells, window, side);
}

Subgrid Subgrid::nodata_only() const {
  Subgrid subgrid({whole, Outlets::edge, diagonals ? Neighbors::eight : Neighbors::four},
                  {origin, grid});
  subgrid.nodata_role = NodataRole::nodata_only;
  return subgrid;
}

std::size_t Subgrid::tile_count() const {
  return divide_up(grid.shape().rows, side) * divide_up(grid.shape().columns, side);
}

std::size_t Subgrid::index_of(const Window& tile) const {
  return tile.origin.row / side * divide_up(grid.shape().columns, side) + tile.origin.column / side;
}

void require_output(const GridView& grid, Output output) {
  const std::size_t bytes = size_of(grid.encoding().type);
  if (output.cells == nullptr || reinterpret_cast<std::uintptr_t>(output.cells) % bytes != 0) {
    throw InputError("the output is at a null or misaligned address");
  }
  require_apart(grid, {static_cast<const std::byte*>(output.cells), grid.shape().cells() * bytes});
}

void require_apart(const GridView& grid, std::span<const std::byte> output) {
  const std::less<> before;
  if (before(output.data(), address_of(grid, {grid.shape().rows - 1, grid.shape().columns})) &&
      before(address_of(grid, {}), output.data() + output.size())) {
    throw InputError("the output overlaps the grid; give it memory of its own");
  }
}

}  // namespace quintet::terrain
