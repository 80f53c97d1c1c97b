#pragma once

#include <cstdint>
#include <vector>

#include "quintet/terrain/stream.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// The bytes that a streamed call takes, besides its tiles and spill graphs.
struct MemoryNeeds {
  double per_cell = 0;  ///< For each cell of a window.
  double fixed = 0;
};

/// How to work through a grid within a bound on memory.
struct WindowPlan {
  Shape window;
  Control control;   ///< The caller's, with no more threads than there is room for.
  double bytes = 0;  ///< The most that it takes.
};

/// Returns the best plan within `memory`, or the one that needs least if none fits.
WindowPlan plan_windows(Shape shape, MemoryNeeds needs, std::uint64_t memory,
                        const Control& control);

/// Throws: LimitError if the plan takes more than `memory`.
void require_room(const WindowPlan& plan, Shape shape, std::uint64_t memory);

/// Reads windows of a grid into memory that it reuses.
class WindowBuffer {
 public:
  explicit WindowBuffer(const GridReader& grid) : grid_(grid) {}

  static double bytes_per_cell(const GridReader& grid) {
    return static_cast<double>(size_of(grid.encoding.type)) + (grid.read_valid ? 1 : 0);
  }

  GridView read(const Window& window);

 private:
  const GridReader& grid_;
  Scratch<std::byte> cells_;
  Scratch<std::uint8_t> valid_;
};

}  // namespace quintet::terrain
