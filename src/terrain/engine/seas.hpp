#pragma once

// The connected stretches of no data in a grid. They are kept as runs along the rows, so their
// memory grows with their outlines and not with their area.

#include <cstdint>
#include <optional>
#include <vector>

#include "quintet/terrain/stream.hpp"

namespace quintet::terrain {

class Seas {
 public:
  struct Sea {
    Cell inside;  ///< The middle of its longest run.
    std::uint64_t cells = 0;
  };

  Seas(Neighbors neighbors, std::uint64_t memory);

  /// Reads the whole grid once, and joins its runs. Throws: LimitError if they pass `memory`.
  static Seas of(const GridReader& grid, Neighbors neighbors, std::uint64_t memory,
                 const Control& control);

  /// Takes in the part of the grid at `origin`. Parts may come in any order, each cell once.
  void add(Cell origin, const GridView& part);

  /// Whether the runs have passed the memory. They are then forgotten.
  [[nodiscard]] bool is_overgrown() const { return overgrown_; }

  /// Call this once all parts are in, and before the functions below.
  void join();

  /// All of them, the largest first.
  [[nodiscard]] std::vector<Sea> list() const;

  /// The longest strip of them that runs along a side of the grid and is one cell wide. It has no
  /// cells if there is none.
  [[nodiscard]] Window longest_side_strip(Shape shape) const;

  /// Forgets all but those that hold one of `cells`.
  void keep_those_at(std::span<const Cell> cells);

  /// Sets the bytes of a window to 1 on and beside the seas, and leaves the others.
  void mark_with_shores(const Window& window, std::uint8_t* bytes) const;

 private:
  struct Run {
    std::uint64_t row;
    std::uint64_t begin;
    std::uint64_t end;
    std::size_t sea = 0;  ///< The index of its sea's first run, as it was at the join.
  };

  /// Null if the cell has data, or is off the grid.
  [[nodiscard]] const Run* run_at(Cell cell) const;

  std::uint64_t reach_;  ///< How far along the next row a cell touches: 0 or 1.
  std::uint64_t most_runs_;
  std::vector<Run> runs_;
  bool overgrown_ = false;
};

}  // namespace quintet::terrain
