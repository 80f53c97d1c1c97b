#include "terrain/engine/drainage/tiling.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include "common/core/parallel.hpp"

namespace quintet::terrain {

Tiling::Tiling(Shape whole)
    : whole_(whole), counts_{divide_up(whole.rows, side_), divide_up(whole.columns, side_)} {
  require_shape(whole);
  if (size() > UINT32_MAX) throw LimitError("the grid has more than 2^32 tiles");
}

std::vector<std::size_t> Tiling::tiles_in(const Window& window) const {
  std::vector<std::size_t> tiles;
  for (auto row = window.origin.row / side_; row * side_ < end_row(window); ++row) {
    for (auto i = window.origin.column / side_; i * side_ < end_column(window); ++i) {
      tiles.push_back(row * counts_.columns + i);
    }
  }
  return tiles;
}

std::vector<std::size_t> Tiling::tiles_around(std::size_t tile) const {
  return tiles_in(with_halo((*this)[tile], whole_));
}

void Tiling::require_whole_tiles(const Window& window) const {
  require_inside(whole_, window);
  const auto fits = [&](std::uint64_t first, std::uint64_t end, std::uint64_t length) {
    return first % side_ == 0 && (end % side_ == 0 || end == length);
  };
  if (fits(window.origin.row, end_row(window), whole_.rows) &&
      fits(window.origin.column, end_column(window), whole_.columns)) {
    return;
  }
  throw InputError(fmt::format("the chunk at [{}, {}] must begin and end on multiples of {} cells",
                               window.origin.row, window.origin.column, side_));
}

std::size_t Tiling::threads_for(std::size_t tiles, const Control& control) {
  return tiles == 1 ? 1 : thread_count(control);
}

void Tiling::run(std::span<const std::size_t> tiles, ProgressMeter& progress, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& work) const {
  const auto visit = [&](std::size_t i) {
    progress.advance((*this)[tiles[i]].shape.cells());
    work(threads == 1 ? 0 : tbb::this_task_arena::current_thread_index(), tiles[i]);
  };
  if (threads == 1) {
    for (std::size_t i = 0; i < tiles.size(); ++i) visit(i);
    return;
  }
  with_threads(progress.control(), [&] {
    tbb::parallel_for(std::size_t{0}, tiles.size(), visit, tbb::simple_partitioner());
  });
}

}  // namespace quintet::terrain
