#include "quintet/terrain.hpp"

#include <array>

#include "common/core/parallel.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/lake_search.hpp"
#include "terrain/engine/pair_index.hpp"
#include "terrain/engine/route_search.hpp"
#include "terrain/engine/tile_tree.hpp"

namespace quintet::terrain {
namespace {

Coverage solve_whole(const Task& task, const Tile& tile, Output levels, const Control& control) {
  require_output(tile.grid, levels);
  Subgrid subgrid(task, tile);
  ProgressMeter progress(control, name_of(task), (2 + tracing_visits(task)) * task.shape.cells());
  trace_outer_nodata(subgrid, nullptr, progress);
  return flood_subgrid(subgrid, nullptr, levels, progress);
}

void require_end(const GridView& grid, Cell cell, std::string_view role) {
  require_inside(grid.shape(), cell, role);
  if (!grid.at(cell)) throw InputError(no_data_message(cell, role));
}

}  // namespace

std::optional<Height> swim(const GridView& grid, Cell from, Cell to, Neighbors neighbors,
                           const Control& control) {
  require_end(grid, from, "the start");
  require_end(grid, to, "the goal");
  const Pair pair{from, to};
  const Subgrid subgrid({grid.shape(), Sources{}, neighbors}, {{}, grid}, std::array{from, to});
  if (subgrid.tile_count() > 1) {
    // The search runs on one thread. With more, it soon pays to reduce every tile at once.
    const unsigned threads = thread_count(control);
    const std::size_t most_tiles = subgrid.tile_count() / (threads == 1 ? 1 : 2 * threads);
    const SearchResult result = grow_lakes(subgrid, pair, most_tiles, control);
    if (result.level) return subgrid.codec.height_of(*result.level);
    if (result.finished) return std::nullopt;
  }
  return swim_pairs(grid, {&pair, 1}, neighbors, control).front();
}

std::optional<Crossing> swim_route(const GridView& grid, Cell from, Cell to, Neighbors neighbors,
                                   const Control& control) {
  const std::optional<Height> level = swim(grid, from, to, neighbors, control);
  if (!level) return std::nullopt;
  RouteSearch search(grid.shape(), *level);
  search.add({}, grid);
  return search.find_route(from, to, neighbors, UINT64_MAX, control);
}

std::vector<std::optional<Height>> swim_pairs(const GridView& grid, std::span<const Pair> pairs,
                                              Neighbors neighbors, const Control& control) {
  if (pairs.empty()) return {};
  const Subgrid subgrid({grid.shape(), Sources{}, neighbors}, {{}, grid},
                        ends_of(pairs, grid.shape()));
  ProgressMeter progress(control, "finding the level", grid.shape().cells());
  return levels_between(pairs, spill_graph_of(subgrid, progress), subgrid.codec);
}

Coverage flood(const GridView& grid, Output levels, const Sources& sources, Neighbors neighbors,
               const Control& control) {
  return solve_whole({grid.shape(), sources, neighbors}, {{}, grid, sources.mask}, levels, control);
}

Coverage fill(const GridView& grid, Output levels, Outlets outlets, Neighbors neighbors,
              const Control& control) {
  return fill(grid, levels, outlets, Sources{}, neighbors, control);
}

Coverage fill(const GridView& grid, Output levels, Outlets outlets, const Sources& sinks,
              Neighbors neighbors, const Control& control) {
  return solve_whole({grid.shape(), outlets, neighbors, sinks}, {{}, grid, sinks.mask}, levels,
                     control);
}

}  // namespace quintet::terrain
