#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "terrain/text/sampling.hpp"

namespace quintet::notation {

/// What a cell is, besides ground. In a block of cells, a later mark hides an earlier one.
enum class Mark : std::uint8_t { none, sea, source, wall, cut };

/// What a map shows on top of its ground and water. It is given the grid a window at a time, in any
/// order, and keeps a bounded sample. Each span holds the window's cells with no gaps between rows.
class Overlay {
 public:
  /// The highest Strahler order that leaves a block toward E, SE, S, SW, W, NW, N and NE.
  using Outflows = std::array<std::uint8_t, 8>;

  explicit Overlay(const Sampling& sampling) : sampling_(sampling) {}

  /// Marks the cells that are not 0. The sea may lie on cells with no data.
  void add_marks(const terrain::Window& window, Mark mark, std::span<const std::uint8_t> cells);
  /// Marks every cell of the windows.
  void add_marks(std::span<const terrain::Window> windows, Mark mark);

  /// Numbers each cell's watershed or hollow from 1, or with 0 for none.
  void add_regions(const terrain::Window& window, std::span<const std::uint32_t> labels);

  /// `directions` are in ESRI's codes, and `orders` are 0 off the streams.
  void add_streams(const terrain::Window& window, std::span<const std::uint8_t> directions,
                   std::span<const std::uint8_t> orders);

  // Each has an element for every block, or none if nothing was added.
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] const std::vector<std::uint32_t>& regions() const { return regions_; }
  [[nodiscard]] const std::vector<Outflows>& streams() const { return streams_; }

  /// The stream cells of each order, out of all cells. The first element is for order 1.
  [[nodiscard]] const std::vector<std::uint64_t>& stream_cells() const { return stream_cells_; }

 private:
  void add_mark(terrain::Cell cell, Mark mark);

  Sampling sampling_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> regions_;
  std::vector<Outflows> streams_;
  std::vector<std::uint64_t> stream_cells_;
};

/// The rows and columns from a cell to its neighbours, in the order of `Overlay::Outflows`.
inline constexpr std::array<std::array<int, 2>, 8> kOutflowSteps{
    {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};

}  // namespace quintet::notation
