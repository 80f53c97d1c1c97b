#include "terrain/study/filled_water.hpp"

#include "terrain/engine/typed_row.hpp"

namespace quintet::study {

void FilledWater::add(terrain::Cell origin, const terrain::GridView& heights,
                      const terrain::GridView& levels) {
  const auto add_typed = [&]<class T>(T) {
    for (std::size_t row = 0; row < heights.shape().rows; ++row) {
      const terrain::TypedRow<T> ground(heights, row);
      const terrain::TypedRow<T> water(levels, row);
      const double area = ground_.area_in_row(origin.row + row);
      for (std::size_t column = 0; column < heights.shape().columns; ++column) {
        if (water[column] == ground[column] || !water.has_data(column)) continue;
        const long double rise = static_cast<long double>(water[column]) - ground[column];
        ++cells_;
        area_.add(area);
        volume_.add(area * static_cast<double>(std::abs(rise)));
      }
    }
  };
  std::visit(add_typed, terrain::zero_of(heights.encoding().type));
}

double FilledWater::volume() const {
  return static_cast<double>(volume_.value()) * std::abs(units_.scale) * ground_.height_unit;
}

}  // namespace quintet::study
