#pragma once

// The cells under a shape.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "terrain/study/features.hpp"

namespace quintet::study {

/// The cells of one row from column `begin` up to, but not including, `end`.
struct Run {
  std::uint32_t row = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  auto operator<=>(const Run&) const = default;
};

/// Calls `visit(run, value)` for each stretch of equal cells in a row of `window`, but for zeros.
template <class Cell, class Visit>
void for_each_run(const terrain::Window& window, const Cell* cells, std::size_t stride,
                  const Visit& visit) {
  const auto [top, left] = window.origin;
  for (std::uint64_t row = 0; row < window.shape.rows; ++row, cells += stride) {
    for (std::uint64_t begin = 0, end = 0; begin < window.shape.columns; begin = end) {
      while (end < window.shape.columns && cells[end] == cells[begin]) ++end;
      if (cells[begin] == 0) continue;
      visit(Run{static_cast<std::uint32_t>(top + row), static_cast<std::uint32_t>(left + begin),
                static_cast<std::uint32_t>(left + end)},
            cells[begin]);
    }
  }
}

/// A set of cells. Its memory grows with its outline, not with its area.
class Footprint {
 public:
  Footprint() = default;
  /// The runs may come in any order, and overlap.
  explicit Footprint(std::vector<Run> runs);

  /// They are in order, and no two of one row touch.
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] std::uint64_t cells() const;

  /// The smallest window that holds it.
  [[nodiscard]] terrain::Window bounds() const;

  /// Adds a cell wherever two meet only at a corner. A wall then holds with 8 neighbours, and a
  /// channel passes with 4.
  [[nodiscard]] Footprint sealed() const;

  /// Calls `visit(row, begin, end)` for each run in `window`, counted from the window's corner.
  template <class Visit>
  void for_each_in(const terrain::Window& window, const Visit& visit) const {
    const auto [top, left] = window.origin;
    auto run = std::ranges::lower_bound(runs_, top, {}, &Run::row);
    for (; run != runs_.end() && run->row < top + window.shape.rows; ++run) {
      const std::uint64_t begin = std::max<std::uint64_t>(run->begin, left);
      const std::uint64_t end = std::min<std::uint64_t>(run->end, left + window.shape.columns);
      if (begin < end) visit(run->row - top, begin - left, end - left);
    }
  }

  /// Sets the byte of each of its cells in `window` to 1, and leaves the others. The rows of
  /// `cells` are `stride` apart.
  void mark(const terrain::Window& window, std::uint8_t* cells, std::size_t stride) const;

 private:
  std::vector<Run> runs_;
};

/// Which cells a polygon takes. Lines and points always take every cell that they touch.
enum class Cover { centres, touched };

/// GDAL's rasteriser, as a front end reaches it. It sets the bytes of `cells`, a grid of `shape`,
/// that lie under `geometry` to 1. `all_touched` is GDAL's option of that name.
using Rasterizer = std::function<void(const Geometry& geometry, bool all_touched,
                                      terrain::Shape shape, std::uint8_t* cells)>;

/// The cells of a grid of `shape` that lie under `geometry`.
Footprint footprint_of(const Geometry& geometry, Cover cover, terrain::Shape shape,
                       const Rasterizer& rasterize, const Control& control = {});

}  // namespace quintet::study
