#include "terrain/engine/pyramid.hpp"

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
  std::unique_ptr<Junction> junction{};
};

/// The tree of regions over a ground. What happens at its tiles is the caller's affair.
class Pyramid {
 public:
  using OutlineTile = std::function<Outline(const Window&, std::size_t thread)>;
  using FinishTile = std::function<void(const Window&, const Levels&, std::size_t thread)>;

  // Starting threads would take longer than solving one tile.
  Pyramid(const Ground& ground, Run& run)
      : ground_(ground),
        run_(run),
        threads_(ground.tile_count() == 1 ? 1 : thread_count(run.control())) {}

  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// With a null `finish_tile`, it stops at the top.
  Outline solve(const OutlineTile& outline_tile, const Levels* border,
                const FinishTile& finish_tile) {
    outline_tile_ = outline_tile;
    finish_tile_ = finish_tile;
    const auto work = [&] {
      Region top{{{}, ground_.grid.shape()}};
      Outline outline = climb(top);
      if (!finish_tile_) return outline;
      const Levels levels = border != nullptr ? *border : ocean_levels();
      if (levels.size() != outline.terminal_count) {
        throw InputError("the border was not made from this tile's cells");
      }
      descend(top, levels);
      return outline;
    };
    return threads_ == 1 ? work() : with_threads(run_.control(), work);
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
    // In a context of its own, a loop that throws cannot cut short another, which would then go on
    // to join outlines that were never made.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, visit, tbb::simple_partitioner(), context);
  }

  Outline climb(Region& region) {
    const Shape shape = region.window.shape;
    const std::uint64_t longest = std::max(shape.rows, shape.columns);
    if (longest <= ground_.side) {
      run_.advance(shape.cells());
      return outline_tile_(region.window, thread());
    }
    std::uint64_t step = ground_.side;
    while (step * kFanOut < longest) step *= kFanOut;
    for (const Window& part : cut(region.window, {step, step})) region.parts.push_back({part});
    std::vector<Outline> outlines(region.parts.size());
    for_each_index(outlines.size(), [&](std::size_t i) { outlines[i] = climb(region.parts[i]); });
    region.junction = std::make_unique<Junction>();
    Outline joined = region.junction->join(outlines, ground_.whole, ground_.corners);
    if (!finish_tile_) region = {region.window};
    return joined;
  }

  void descend(const Region& region, const Levels& levels) {
    if (region.parts.empty()) {
      run_.advance(region.window.shape.cells());
      finish_tile_(region.window, levels, thread());
      return;
    }
    for_each_index(region.parts.size(), [&](std::size_t i) {
      descend(region.parts[i], region.junction->levels_of(i, levels));
    });
  }

  const Ground& ground_;
  Run& run_;
  std::size_t threads_;
  OutlineTile outline_tile_;
  FinishTile finish_tile_;
};

/// Calls `work` with a solver for each thread, for keys of the width that the ground needs.
template <class Work>
auto with_solvers(const Ground& ground, std::size_t threads, Work work) {
  const auto with_keys = [&]<class Key>(Key) {
    std::vector<TileSolver<Key>> solvers;
    solvers.reserve(threads);
    while (solvers.size() < threads) solvers.emplace_back(ground);
    return work(solvers);
  };
  return ground.codec.bytes <= 4 ? with_keys(std::uint32_t{}) : with_keys(std::uint64_t{});
}

}  // namespace

std::function<Outline(const Window&)> tile_outliner(const Ground& ground) {
  return with_solvers(ground, 1, []<class Solver>(std::vector<Solver>& solvers) {
    const auto solver = std::make_shared<Solver>(std::move(solvers.front()));
    return std::function([solver](const Window& tile) { return solver->outline(tile); });
  });
}

Outline outline_of(const Ground& ground, Run& run) {
  Pyramid pyramid(ground, run);
  return with_solvers(ground, pyramid.threads(), [&](auto& solvers) {
    return pyramid.solve(
        [&](const Window& tile, std::size_t thread) { return solvers[thread].outline(tile); },
        nullptr, nullptr);
  });
}

Coverage finish_ground(const Ground& ground, const Levels* border, Output output, Run& run) {
  Pyramid pyramid(ground, run);
  std::atomic<std::uint64_t> with_data = 0;
  std::atomic<std::uint64_t> reached = 0;
  with_solvers(ground, pyramid.threads(), [&]<class Key>(std::vector<TileSolver<Key>>& solvers) {
    std::vector<TileMemo<Key>> memos(ground.tile_count());
    pyramid.solve(
        [&](const Window& tile, std::size_t thread) {
          Outline outline = solvers[thread].outline(tile);
          memos[ground.index_of(tile)] = solvers[thread].remember(tile, output);
          return outline;
        },
        border,
        [&](const Window& tile, const Levels& levels, std::size_t thread) {
          const Coverage coverage =
              solvers[thread].finish(tile, memos[ground.index_of(tile)], levels, output);
          with_data += coverage.with_data;
          reached += coverage.reached;
        });
  });
  return {with_data, reached};
}

void trace_outer_voids(Ground& ground, const Levels* nodata_border, Run& run) {
  if (ground.voids != Voids::outer_sea) return;
  const Ground channels = ground.channels();
  ground.outer_voids.resize(ground.tile_count());
  Pyramid pyramid(channels, run);
  with_solvers(channels, pyramid.threads(), [&](auto& solvers) {
    pyramid.solve(
        [&](const Window& tile, std::size_t thread) { return solvers[thread].outline(tile); },
        nodata_border,
        [&](const Window& tile, const Levels& levels, std::size_t thread) {
          ground.outer_voids[ground.index_of(tile)] = solvers[thread].reached_cells(tile, levels);
        });
  });
}

}  // namespace quintet::terrain
