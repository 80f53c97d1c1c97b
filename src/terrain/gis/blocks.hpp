#pragma once

#include <algorithm>
#include <cstdint>

#include "terrain/gis/cells.hpp"

// Windows, and the blocks of a file that they touch.

namespace quintet::raster {

/// How many blocks it takes, down and across, to cover `shape`.
inline Shape blocks_in(Shape shape, Shape block) {
  return {(shape.rows + block.rows - 1) / block.rows,
          (shape.columns + block.columns - 1) / block.columns};
}

/// The number, in reading order, of the block that holds `cell` in a raster of `shape`.
inline std::uint64_t block_number(terrain::Cell cell, Shape block, Shape shape) {
  return cell.row / block.rows * blocks_in(shape, block).columns + cell.column / block.columns;
}

/// Requires: the two share a cell.
inline Window overlap(const Window& one, const Window& other) {
  const std::uint64_t top = std::max(one.origin.row, other.origin.row);
  const std::uint64_t left = std::max(one.origin.column, other.origin.column);
  const std::uint64_t bottom =
      std::min(one.origin.row + one.shape.rows, other.origin.row + other.shape.rows);
  const std::uint64_t right =
      std::min(one.origin.column + one.shape.columns, other.origin.column + other.shape.columns);
  return {{top, left}, {bottom - top, right - left}};
}

/// `part` of `window`, counted from that window's corner. It undoes `within`.
inline Window relative_to(const Window& window, const Window& part) {
  return {{part.origin.row - window.origin.row, part.origin.column - window.origin.column},
          part.shape};
}

/// The blocks that a window touches, in reading order. They may overhang it.
class BlockCover {
 public:
  BlockCover(const Window& window, Shape block)
      : block_(block),
        corner_{window.origin.row / block.rows * block.rows,
                window.origin.column / block.columns * block.columns},
        count_(blocks_in({window.origin.row + window.shape.rows - corner_.row,
                          window.origin.column + window.shape.columns - corner_.column},
                         block)) {}

  /// How many there are down and across.
  [[nodiscard]] Shape count() const { return count_; }
  [[nodiscard]] std::uint64_t size() const { return count_.cells(); }

  Window operator[](std::uint64_t index) const {
    return {{corner_.row + index / count_.columns * block_.rows,
             corner_.column + index % count_.columns * block_.columns},
            block_};
  }

 private:
  Shape block_;
  terrain::Cell corner_;
  Shape count_;
};

/// What libtiff and GDAL hold to know where one block of a file lies.
inline constexpr std::uint64_t kIndexBytesPerBlock = 24;

/// What each further thread takes to decode a raster: its buffers, and its own index of the blocks.
/// Together they take no more than the limit of GDAL's cache, and besides that cache.
inline std::uint64_t decoder_bytes(Shape shape, Shape block, std::uint64_t cell_bytes) {
  return (1 << 20) + 3 * block.cells() * cell_bytes +
         kIndexBytesPerBlock * blocks_in(shape, block).cells();
}

}  // namespace quintet::raster
