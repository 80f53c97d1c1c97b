#include "terrain/engine/hollows/row_areas.hpp"

#include <fmt/format.h>

#include <cmath>

#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

RowAreas::RowAreas(const RunoffRules& rules, Shape shape)
    : areas_(rules.areas.begin(), rules.areas.end()) {
  require_shape(shape);
  require_sizes(rules.sizes, shape);
  if (rules.areas.empty()) {
    for (const auto [width, height, skew] : rules.sizes) {
      areas_.push_back(width * height * std::sqrt(1 - skew * skew));
    }
  }
  if (areas_.empty()) areas_ = {1};
  if (!is_uniform() && areas_.size() != shape.rows) {
    throw InputError(fmt::format("there are {} cell areas for {} rows", areas_.size(), shape.rows));
  }
  const auto is_size = [](double size) { return size > 0 && std::isfinite(size); };
  for (std::size_t row = 0; row < areas_.size(); ++row) {
    if (is_size(areas_[row])) continue;
    throw InputError(fmt::format("the cells of row {} cannot have the area {}", row, areas_[row]));
  }
  if (!is_size(rules.scale)) {
    throw InputError(fmt::format("the scale of depths must be positive, but is {}", rules.scale));
  }
}

void throw_bottomless(Cell cell) {
  throw InputError(fmt::format(
      "the hollow at cell [{}, {}] is infinitely deep; mark infinite heights as no data", cell.row,
      cell.column));
}

}  // namespace quintet::terrain
