#include "terrain/engine/tile_tree.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <functional>
#include <memory>

#include "common/core/parallel.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {
namespace {

/// A join takes up to this many parts each way, so that its graph stays in the cache.
constexpr std::uint64_t kFanOut = 8;

/// A tile, or a group of smaller regions.
struct Region {
  Window window;
  std::vector<Region> parts{};
  std::unique_ptr<SpillGraphJoin> join{};
};

/// Joins spill graphs up a tree of regions, and passes levels back down. Callbacks work the tiles.
class TileTree {
 public:
  using ReduceTile = std::function<SpillGraph(const Window&, std::size_t thread)>;
  using FinishTile = std::function<void(const Window&, const Levels&, std::size_t thread)>;

  // Starting threads would take longer than solving one tile.
  TileTree(const Subgrid& subgrid, ProgressMeter& progress)
      : subgrid_(subgrid),
        progress_(progress),
        threads_(subgrid.tile_count() == 1 ? 1 : thread_count(progress.control())) {}

  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// Returns the root's spill graph. If `finish_tile` is null, no levels are passed down.
  SpillGraph solve(const ReduceTile& reduce_tile, const Levels* border,
                   const FinishTile& finish_tile) {
    reduce_tile_ = reduce_tile;
    finish_tile_ = finish_tile;
    const auto work = [&] {
      Region top{{{}, subgrid_.grid.shape()}};
      SpillGraph spill_graph = reduce(top);
      if (!finish_tile_) return spill_graph;
      const Levels levels = border != nullptr ? *border : ocean_levels();
      if (levels.size() != spill_graph.terminal_count) {
        throw InputError("the border was not made from this tile's cells");
      }
      descend(top, levels);
      return spill_graph;
    };
    return threads_ == 1 ? work() : with_threads(progress_.control(), work);
  }

 private:
  [[nodiscard]] std::size_t thread() const {
    return threads_ == 1 ? 0 : tbb::this_task_arena::current_thread_index();
  }

  void for_each_index(std::size_t count, const std::function<void(std::size_t)>& visit) const {
    if (threads_ == 1) {
      for (std::size_t index = 0; index < count; ++index) visit(index);
      return;
    }
    // Without its own context, an exception here would cancel other loops, whose callers would then
    // join spill graphs that were never made.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, visit, tbb::simple_partitioner(), context);
  }

  SpillGraph reduce(Region& region) {
    const Shape shape = region.window.shape;
    const std::uint64_t longest = std::max(shape.rows, shape.columns);
    if (longest <= subgrid_.side) {
      progress_.advance(shape.cells());
      return reduce_tile_(region.window, thread());
    }
    std::uint64_t step = subgrid_.side;
    while (step * kFanOut < longest) step *= kFanOut;
    for (const Window& part : cut(region.window, {step, step})) region.parts.push_back({part});
    std::vector<SpillGraph> spill_graphs(region.parts.size());
    for_each_index(spill_graphs.size(),
                   [&](std::size_t i) { spill_graphs[i] = reduce(region.parts[i]); });
    region.join = std::make_unique<SpillGraphJoin>();
    SpillGraph joined = region.join->join(spill_graphs, subgrid_.whole, subgrid_.diagonals);
    if (!finish_tile_) region = {region.window};
    return joined;
  }

  void descend(const Region& region, const Levels& levels) {
    if (region.parts.empty()) {
      progress_.advance(region.window.shape.cells());
      finish_tile_(region.window, levels, thread());
      return;
    }
    for_each_index(region.parts.size(), [&](std::size_t i) {
      descend(region.parts[i], region.join->levels_of(i, levels));
    });
  }

  const Subgrid& subgrid_;
  ProgressMeter& progress_;
  std::size_t threads_;
  ReduceTile reduce_tile_;
  FinishTile finish_tile_;
};

/// Calls `work` with a solver for each thread, for keys of the width that the cell type needs.
template <class Work>
auto with_solvers(const Subgrid& subgrid, std::size_t threads, Work work) {
  const auto with_keys = [&]<class Key>(Key) {
    std::vector<TileSolver<Key>> solvers;
    solvers.reserve(threads);
    while (solvers.size() < threads) solvers.emplace_back(subgrid);
    return work(solvers);
  };
  return subgrid.codec.bytes <= 4 ? with_keys(std::uint32_t{}) : with_keys(std::uint64_t{});
}

}  // namespace

std::function<SpillGraph(const Window&)> tile_reducer(const Subgrid& subgrid) {
  return with_solvers(subgrid, 1, []<class Solver>(std::vector<Solver>& solvers) {
    const auto solver = std::make_shared<Solver>(std::move(solvers.front()));
    return std::function([solver](const Window& tile) { return solver->reduce(tile); });
  });
}

SpillGraph spill_graph_of(const Subgrid& subgrid, ProgressMeter& progress) {
  TileTree tree(subgrid, progress);
  return with_solvers(subgrid, tree.threads(), [&](auto& solvers) {
    return tree.solve(
        [&](const Window& tile, std::size_t thread) { return solvers[thread].reduce(tile); },
        nullptr, nullptr);
  });
}

Coverage flood_subgrid(const Subgrid& subgrid, const Levels* border, Output output,
                       ProgressMeter& progress) {
  TileTree tree(subgrid, progress);
  prefer_huge_pages(output.cells, subgrid.grid.shape().cells() * subgrid.codec.bytes);
  std::atomic<std::uint64_t> with_data = 0;
  std::atomic<std::uint64_t> reached = 0;
  with_solvers(subgrid, tree.threads(), [&]<class Key>(std::vector<TileSolver<Key>>& solvers) {
    std::vector<BasinAnchors<Key>> saved(subgrid.tile_count());
    tree.solve(
        [&](const Window& tile, std::size_t thread) {
          SpillGraph spill_graph = solvers[thread].reduce(tile);
          saved[subgrid.index_of(tile)] = solvers[thread].save_labels(tile, output);
          return spill_graph;
        },
        border,
        [&](const Window& tile, const Levels& levels, std::size_t thread) {
          const Coverage coverage =
              solvers[thread].finish(tile, saved[subgrid.index_of(tile)], levels, output);
          with_data += coverage.with_data;
          reached += coverage.reached;
        });
  });
  return {with_data, reached};
}

void trace_outer_nodata(Subgrid& subgrid, const Levels* nodata_border, ProgressMeter& progress) {
  if (subgrid.nodata_role != NodataRole::outer_sea) return;
  const Subgrid nodata_only = subgrid.nodata_only();
  subgrid.outer_nodata.resize(subgrid.tile_count());
  TileTree tree(nodata_only, progress);
  with_solvers(nodata_only, tree.threads(), [&](auto& solvers) {
    tree.solve([&](const Window& tile, std::size_t thread) { return solvers[thread].reduce(tile); },
               nodata_border,
               [&](const Window& tile, const Levels& levels, std::size_t thread) {
                 subgrid.outer_nodata[subgrid.index_of(tile)] =
                     solvers[thread].reached_cells(tile, levels);
               });
  });
}

}  // namespace quintet::terrain
