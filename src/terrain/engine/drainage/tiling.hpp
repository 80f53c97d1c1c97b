#pragma once

// The fixed tiles that drainage works on, and the layout of one tile in a thread's own arrays.

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "common/core/parallel.hpp"
#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/progress_meter.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {

/// A cell's index in a tile's arrays. These hold a halo of one cell all round, so that a step never
/// needs a check, and each row has room for a vector that runs past its end.
using Offset = std::uint32_t;
constexpr Offset kHaloStride = kTileSide + kPadding;

constexpr Offset offset_at(std::uint64_t row, std::uint64_t column) {
  return static_cast<Offset>((row + 1) * kHaloStride + column + 1);
}

/// Adding one of these to an offset takes a step. Those up and to the left rely on wrapping.
constexpr auto kStepOffsets = [] {
  std::array<Offset, kStepCount> offsets{};
  for (Step step = 0; step < kStepCount; ++step) {
    offsets[step] = kStepRows[step] * kHaloStride + kStepColumns[step];
  }
  return offsets;
}();

inline Cell cell_at(const Window& tile, Offset offset) {
  return {tile.origin.row + offset / kHaloStride - 1,
          tile.origin.column + offset % kHaloStride - 1};
}

inline Offset offset_in(const Window& tile, Cell cell) {
  return offset_at(cell.row - tile.origin.row, cell.column - tile.origin.column);
}

/// Calls `visit` once with the offset of each cell on the rim of a tile, in reading order.
template <class Visit>
void for_each_rim_cell(Shape shape, Visit visit) {
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    const bool whole_row = row == 0 || row + 1 == shape.rows || shape.columns == 1;
    for (std::uint64_t i = 0; i < shape.columns; i += whole_row ? 1 : shape.columns - 1) {
      visit(offset_at(row, i));
    }
  }
}

/// Cuts a grid into tiles from its top left corner, and numbers the cells on their rims.
class Tiling {
 public:
  explicit Tiling(Shape shape) : shape_(shape), tiles_(cut({{}, shape}, {side_, side_})) {
    for (const Window& tile : tiles_) {
      const auto inner = [](std::uint64_t length) { return length < 2 ? 0 : length - 2; };
      rim_starts_.push_back(rim_starts_.back() + tile.shape.cells() -
                            inner(tile.shape.rows) * inner(tile.shape.columns));
    }
  }

  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  [[nodiscard]] const Window& operator[](std::size_t tile) const { return tiles_[tile]; }

  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return cell.row / side_ * divide_up(shape_.columns, side_) + cell.column / side_;
  }

  /// The length of an array that holds any one tile with its halo.
  [[nodiscard]] std::size_t array_size() const { return offset_at(tiles_[0].shape.rows + 1, 0); }

  /// Rim cells are numbered tile after tile, in the order of `for_each_rim_cell`.
  [[nodiscard]] std::size_t rim_count() const { return rim_starts_.back(); }
  [[nodiscard]] std::size_t first_rim_number(std::size_t tile) const { return rim_starts_[tile]; }

  [[nodiscard]] std::size_t rim_number(Cell cell) const {
    const std::size_t tile = tile_of(cell);
    const auto [rows, columns] = tiles_[tile].shape;
    const std::uint64_t row = cell.row - tiles_[tile].origin.row;
    const std::uint64_t column = cell.column - tiles_[tile].origin.column;
    if (row == 0) return rim_starts_[tile] + column;
    return rim_starts_[tile] + columns + (row - 1) * std::min<std::uint64_t>(columns, 2) +
           (row + 1 == rows ? column : std::min<std::uint64_t>(column, 1));
  }

  /// Calls `work(worker, tile)` for every tile, on all threads. Each thread has a `Worker` of its
  /// own, which is made from `arguments`.
  template <class Worker, class Work, class... Arguments>
  void for_each(ProgressMeter& progress, Work work, const Arguments&... arguments) const {
    std::vector<std::optional<Worker>> workers(size() == 1 ? 1 : thread_count(progress.control()));
    run(progress, workers.size(), [&](std::size_t thread, std::size_t tile) {
      std::optional<Worker>& worker = workers[thread];
      work(worker ? *worker : worker.emplace(arguments...), tile);
    });
  }

 private:
  void run(ProgressMeter& progress, std::size_t threads,
           const std::function<void(std::size_t thread, std::size_t tile)>& work) const {
    const auto visit = [&](std::size_t tile) {
      progress.advance(tiles_[tile].shape.cells());
      work(threads == 1 ? 0 : tbb::this_task_arena::current_thread_index(), tile);
    };
    if (threads > 1) {
      with_threads(progress.control(), [&] { tbb::parallel_for(std::size_t{0}, size(), visit); });
    } else {
      for (std::size_t tile = 0; tile < size(); ++tile) visit(tile);
    }
  }

  Shape shape_;
  std::size_t side_ = tile_side();
  std::vector<Window> tiles_;
  std::vector<std::size_t> rim_starts_{0};
};

}  // namespace quintet::terrain
