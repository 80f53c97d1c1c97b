#include "terrain/study/drainage_tables.hpp"

#include <algorithm>
#include <cmath>

namespace quintet::study {

std::vector<Column> stream_columns() {
  using enum Column::Type;
  return {{"id", integer},
          {"downstream", integer},
          {"order", integer},
          {"length", real},
          {"area", real}};
}

Feature stream_feature(const StreamLink& link) {
  Feature feature{{static_cast<std::int64_t>(link.id), std::monostate{}, std::int64_t{link.order},
                   link.length, link.area}};
  if (link.downstream) feature.values[1] = static_cast<std::int64_t>(*link.downstream);
  Line& line = feature.geometry.lines.emplace_back(link.cells.size());
  std::ranges::transform(link.cells, line.begin(), centre_of);
  return feature;
}

std::vector<Column> watershed_columns() {
  using enum Column::Type;
  return {{"id", integer}, {"cells", integer}, {"area", real}};
}

// The largest cell has about 2^80 units, which leaves room for 2^47 cells.
WatershedTally::WatershedTally(const GroundSizes& ground)
    : ground_(ground), unit_exponent_(std::ilogb(std::ranges::max(ground.areas)) - 80) {}

void WatershedTally::add(const terrain::Window& window, std::span<const std::uint32_t> labels) {
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    const auto units = static_cast<Units>(
        std::ldexp(ground_.area_in_row(window.origin.row + row), -unit_exponent_));
    const std::span line = labels.subspan(row * window.shape.columns, window.shape.columns);
    for (auto run = line.begin(); run != line.end();) {
      const std::uint32_t label = *run;
      const auto end = std::find_if(run, line.end(), [=](auto other) { return other != label; });
      const auto cells = static_cast<std::uint64_t>(end - run);
      if (label >= sizes_.size()) sizes_.resize(std::size_t{label} + 1);
      sizes_[label].units += units * cells;
      sizes_[label].cells += cells;
      run = end;
    }
  }
}

Feature WatershedTally::feature(std::uint32_t label) const {
  const Size size = label < sizes_.size() ? sizes_[label] : Size{};
  return {{std::int64_t{label}, static_cast<std::int64_t>(size.cells),
           std::ldexp(static_cast<double>(size.units), unit_exponent_)}};
}

}  // namespace quintet::study
