#include "terrain/study/nearest_cell.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/study/features.hpp"

namespace quintet::study {

std::optional<terrain::Cell> nearest_cell(terrain::Shape shape, const terrain::ViewWindow& cells,
                                          raster::Point place, bool with_data) {
  constexpr terrain::Shape kBlock{512, 512};
  const auto squared_distance = [place](const terrain::Window& window) {
    const raster::Point first = centre_of(window.origin);
    const raster::Point last = centre_of({end_row(window) - 1, end_column(window) - 1});
    const double across = place.x - std::clamp(place.x, first.x, last.x);
    const double down = place.y - std::clamp(place.y, first.y, last.y);
    return across * across + down * down;
  };
  std::vector<terrain::Window> blocks = terrain::cut({{}, shape}, kBlock);
  std::ranges::stable_sort(blocks, {}, squared_distance);
  std::optional<terrain::Cell> nearest;
  double least = HUGE_VAL;
  std::vector<double> numbers(kBlock.columns);
  for (const terrain::Window& block : blocks) {
    if (nearest && squared_distance(block) >= least) break;
    const terrain::GridView view = cells(block);
    for (std::uint64_t row = 0; row < block.shape.rows; ++row) {
      terrain::load_stored_row(view, row, numbers.data());
      for (std::uint64_t i = 0; i < block.shape.columns; ++i) {
        if (std::isnan(numbers[i]) == with_data) continue;
        const terrain::Cell cell{block.origin.row + row, block.origin.column + i};
        const double distance = squared_distance({cell, {1, 1}});
        if (nearest && distance >= least) continue;
        nearest = cell;
        least = distance;
      }
    }
  }
  return nearest;
}

}  // namespace quintet::study
