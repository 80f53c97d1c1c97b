#pragma once

// The fixed tiles that drainage works on, and the layout of one tile in a thread's own arrays.

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/drainage/parts.hpp"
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

/// Copies a tile's cells into one of its arrays, and leaves the halo as it is.
template <class Value>
void load_tile(Plane<Value> from, const Window& tile, std::remove_const_t<Value>* array) {
  for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
    std::copy_n(from.row_of(tile, row), tile.shape.columns, array + offset_at(row, 0));
  }
}

template <class Value>
void store_tile(const Value* array, const Window& tile, Plane<Value> to) {
  for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
    std::copy_n(array + offset_at(row, 0), tile.shape.columns, to.row_of(tile, row));
  }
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

/// Returns how many cells `for_each_rim_cell` visits before `cell`.
inline std::size_t rim_position(const Window& tile, Cell cell) {
  const auto [rows, columns] = tile.shape;
  const std::uint64_t row = cell.row - tile.origin.row;
  const std::uint64_t column = cell.column - tile.origin.column;
  if (row == 0) return column;
  return columns + (row - 1) * std::min<std::uint64_t>(columns, 2) +
         (row + 1 == rows ? column : std::min<std::uint64_t>(column, 1));
}

template <class Visit>
void for_each_halo_cell(Shape shape, Visit visit) {
  for_each_rim_cell({shape.rows + 2, shape.columns + 2},
                    [&](Offset cell) { visit(cell - offset_at(0, 0)); });
}

/// Cuts a grid into tiles from its top left corner, and numbers them in reading order.
class Tiling {
 public:
  /// Throws: LimitError past 2^32 tiles.
  explicit Tiling(Shape whole);

  [[nodiscard]] Shape whole() const { return whole_; }
  [[nodiscard]] std::size_t size() const { return counts_.cells(); }
  [[nodiscard]] std::size_t tiles_across() const { return counts_.columns; }

  [[nodiscard]] Window operator[](std::size_t tile) const {
    const Cell origin{tile / counts_.columns * side_, tile % counts_.columns * side_};
    return {origin,
            {std::min(side_, whole_.rows - origin.row),
             std::min(side_, whole_.columns - origin.column)}};
  }

  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return cell.row / side_ * counts_.columns + cell.column / side_;
  }

  /// The tiles that hold any cell of `window`, in order.
  [[nodiscard]] std::vector<std::size_t> tiles_in(const Window& window) const;

  /// The tile and those that touch it, in order.
  [[nodiscard]] std::vector<std::size_t> tiles_around(std::size_t tile) const;

  /// Throws: InputError unless `window` is made of whole tiles.
  void require_whole_tiles(const Window& window) const;

  /// The length of an array that holds any one tile with its halo.
  [[nodiscard]] std::size_t array_size() const {
    return offset_at(std::min(side_, whole_.rows) + 1, 0);
  }

  /// Calls `work(worker, tile)` for every tile in `window`, on all threads. Each thread has a
  /// `Worker` of its own, which is made from `arguments`.
  template <class Worker, class Work, class... Arguments>
  void for_each_in(const Window& window, ProgressMeter& progress, Work work,
                   const Arguments&... arguments) const {
    const std::vector<std::size_t> tiles = tiles_in(window);
    std::vector<std::optional<Worker>> workers(threads_for(tiles.size(), progress.control()));
    run(tiles, progress, workers.size(), [&](std::size_t thread, std::size_t tile) {
      std::optional<Worker>& worker = workers[thread];
      work(worker ? *worker : worker.emplace(arguments...), tile);
    });
  }

  template <class Worker, class Work, class... Arguments>
  void for_each(ProgressMeter& progress, Work work, const Arguments&... arguments) const {
    for_each_in<Worker>({{}, whole_}, progress, work, arguments...);
  }

 private:
  static std::size_t threads_for(std::size_t tiles, const Control& control);
  void run(std::span<const std::size_t> tiles, ProgressMeter& progress, std::size_t threads,
           const std::function<void(std::size_t thread, std::size_t tile)>& work) const;

  Shape whole_;
  std::uint64_t side_ = tile_side();
  Shape counts_;
};

}  // namespace quintet::terrain
