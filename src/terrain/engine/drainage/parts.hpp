#pragma once

// A rectangle of whole tiles that is in memory: a window of a streamed run, or a chunk of Dask's.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "quintet/terrain/drain.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

/// Returns `window` with one more cell on each side that does not lie on the grid's edge.
inline Window with_halo(const Window& window, Shape whole) {
  const Cell origin{std::max<std::uint64_t>(window.origin.row, 1) - 1,
                    std::max<std::uint64_t>(window.origin.column, 1) - 1};
  return {origin,
          {std::min(end_row(window) + 1, whole.rows) - origin.row,
           std::min(end_column(window) + 1, whole.columns) - origin.column}};
}

inline Cell relative_to(const Window& window, Cell cell) {
  return {cell.row - window.origin.row, cell.column - window.origin.column};
}

/// Returns the position of `cell` in an array that covers `window`.
inline std::size_t index_in(const Window& window, Cell cell) {
  return (cell.row - window.origin.row) * window.shape.columns + cell.column - window.origin.column;
}

/// An array that covers a window with no gaps, and is addressed by the whole grid's cells.
template <class Value>
struct Plane {
  Value* values;
  Window covered;

  [[nodiscard]] Value& operator[](Cell cell) const { return values[index_in(covered, cell)]; }
  [[nodiscard]] Value* row_of(const Window& window, std::uint64_t row) const {
    return &(*this)[{window.origin.row + row, window.origin.column}];
  }
};

/// Takes the result for one window, with no gaps between rows. Each cell comes once.
template <class Value>
using TakeWindow = std::function<void(const Window&, std::span<const Value>)>;

/// Stores a value for each cell of a window, with no gaps between rows.
template <class Value>
using FillWindow = std::function<void(const Window&, Value*)>;

/// Returns a window of a grid. The view must hold until the next call.
using ViewWindow = std::function<GridView(const Window&)>;

/// Returns a `TakeWindow` that fills an array for a whole grid of `columns` columns.
template <class Value>
TakeWindow<Value> into_array(Value* array, std::uint64_t columns) {
  return [=](const Window& window, std::span<const Value> values) {
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      std::copy_n(&values[row * window.shape.columns], window.shape.columns,
                  array + (window.origin.row + row) * columns + window.origin.column);
    }
  };
}

/// Returns a `FillWindow` that copies from an array whose rows lie `stride` apart.
template <class Value>
FillWindow<Value> from_array(const Value* array, std::uint64_t stride) {
  return [=](const Window& window, Value* values) {
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      std::copy_n(array + (window.origin.row + row) * stride + window.origin.column,
                  window.shape.columns, values + row * window.shape.columns);
    }
  };
}

inline ViewWindow from_view(const GridView& grid) {
  return [grid](const Window& window) { return grid.part(window); };
}

/// Heights before and after filling. The views all cover `with_halo(window, whole)`.
struct FilledPart {
  Shape whole;
  Window window;
  GridView heights;
  GridView levels;                    ///< What `fill` gives with `neighbors`.
  std::span<const CellSize> sizes{};  ///< These are for the rows of the whole grid.
  bool nodata_is_sea = true;          ///< Whether every cell beside no data is an outlet.
  /// More outlets, if any. A cell that is set here is one if it has data. If it has none it is sea,
  /// and its neighbours are outlets.
  MaskView sinks{};
  Neighbors neighbors = Neighbors::eight;
};

/// Flow directions. A way that points at no data ends there only if `codes` show that cell, so
/// directions that `drain` did not make need a halo.
struct FlowPart {
  Shape whole;
  Window window;
  std::span<const std::uint8_t> codes;
  Window covered = window;  ///< The cells that `codes` hold, which include `window`.

  [[nodiscard]] Plane<const std::uint8_t> plane() const { return {codes.data(), covered}; }
};

}  // namespace quintet::terrain
