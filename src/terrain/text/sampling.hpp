#pragma once

#include <cstddef>
#include <cstdint>

#include "quintet/terrain/grid.hpp"

namespace quintet::notation {

/// Cuts a row or a column of cells into blocks of nearly equal length.
struct SampledAxis {
  std::uint64_t cells = 1;
  std::uint64_t blocks = 1;

  [[nodiscard]] std::uint64_t block_of(std::uint64_t cell) const { return cell * blocks / cells; }
  [[nodiscard]] std::uint64_t first_of(std::uint64_t block) const {
    return (block * cells + blocks - 1) / blocks;
  }
  [[nodiscard]] std::uint64_t length_of(std::uint64_t block) const {
    return first_of(block + 1) - first_of(block);
  }
  /// The cell that stands for the block.
  [[nodiscard]] std::uint64_t middle_of(std::uint64_t block) const {
    return (first_of(block) + first_of(block + 1) - 1) / 2;
  }
};

/// Cuts a grid into few enough blocks to show. In a small grid, each cell is a block.
struct Sampling {
  Sampling(terrain::Shape grid, bool is_for_page);

  [[nodiscard]] terrain::Shape shape() const { return {rows.blocks, columns.blocks}; }
  [[nodiscard]] bool is_whole() const {
    return rows.blocks == rows.cells && columns.blocks == columns.cells;
  }
  /// Blocks are numbered in reading order.
  [[nodiscard]] std::size_t block_of(terrain::Cell cell) const {
    return rows.block_of(cell.row) * columns.blocks + columns.block_of(cell.column);
  }

  /// Calls `visit(block, cell)` for each cell of `window` that stands for its block. `cell` counts
  /// from the window's corner.
  template <class Visit>
  void for_each_sample(const terrain::Window& window, const Visit& visit) const {
    const auto [top, left] = window.origin;
    const std::uint64_t last_row = rows.block_of(top + window.shape.rows - 1);
    const std::uint64_t last_column = columns.block_of(left + window.shape.columns - 1);
    for (std::uint64_t y = rows.block_of(top); y <= last_row; ++y) {
      for (std::uint64_t x = columns.block_of(left); x <= last_column; ++x) {
        const terrain::Cell cell{rows.middle_of(y) - top, columns.middle_of(x) - left};
        if (cell.row < window.shape.rows && cell.column < window.shape.columns)
          visit(y * columns.blocks + x, cell);
      }
    }
  }

  SampledAxis rows;
  SampledAxis columns;
};

}  // namespace quintet::notation
