#include "terrain/study/flow_weights.hpp"

#include <algorithm>
#include <cmath>

#include "terrain/engine/drainage/real_heights.hpp"

namespace quintet::study {

terrain::CellType count_type(terrain::Shape shape) {
  return shape.cells() > UINT32_MAX ? terrain::CellType::uint64 : terrain::CellType::uint32;
}

void load_cell_areas(const GroundSizes& ground, const terrain::Window& window, double* areas) {
  for (std::uint64_t row = window.origin.row; row < end_row(window); ++row) {
    areas = std::fill_n(areas, window.shape.columns, ground.area_in_row(row));
  }
}

void load_weights(const terrain::GridView& stored, notation::Units units, double* weights) {
  const terrain::Shape shape = stored.shape();
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    terrain::load_stored_row(stored, row, weights + row * shape.columns);
  }
  for (double& weight : std::span(weights, shape.cells())) {
    weight = std::isnan(weight) ? 0 : weight * units.scale + units.offset;
  }
}

void areas_of_counts(const GroundSizes& ground, std::span<const std::uint64_t> counts,
                     double* areas) {
  std::ranges::transform(counts, areas, [area = ground.areas[0]](std::uint64_t count) {
    return count == 0 ? NAN : static_cast<double>(count) * area;
  });
}

void mark_no_data(const terrain::FlowPart& flow, double* sums) {
  const auto [rows, columns] = flow.window.shape;
  for (std::uint64_t row = 0; row < rows; ++row) {
    for (const std::uint8_t code : std::span(flow.plane().row_of(flow.window, row), columns)) {
      if (code == terrain::kFlowNoData) *sums = NAN;
      ++sums;
    }
  }
}

}  // namespace quintet::study
