#include "terrain/text/scene.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace quintet::notation {

void WaterScene::add_sources(const terrain::Sources& sources) {
  no_data_is_sea |= sources.nodata;
  edge_is_source |= sources.edge && (is_flood() || theme == Theme::lakes);
  if (theme != Theme::lakes) points = sources.cells;
}

std::vector<std::size_t> spaced_indices(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices;
  if (count == 0) return indices;
  const std::size_t stride = (count + most - 1) / most;
  for (std::size_t i = (count - 1) % stride; i < count; i += stride) indices.push_back(i);
  return indices;
}

std::string mark_wet(const Overview::Label& label) {
  return ' ' + label.ground + (label.is_wet() ? '~' : ' ');
}

std::string mark_rise(const Overview::Label& label) {
  return label.is_raised() ? fmt::format(" {}>{} ", label.ground, label.level)
                           : fmt::format(" {} ", label.ground);
}

std::string title_level(const std::string& printed, const Overview& overview) {
  constexpr std::size_t kLongest = 24;
  const std::string& unit = overview.site().height_unit;
  return (printed.size() > kLongest ? fmt::format("{:.7g}", *overview.water_level()) : printed) +
         (unit.empty() ? "" : " " + unit);
}

std::string share_of_cells(std::uint64_t count, const Overview& overview) {
  return fmt::format("{} of {}", with_commas(count), counted(overview.totals().with_data, "cell"));
}

Caption with_depths(Caption caption, const Overview& overview) {
  const Overview::Totals& totals = overview.totals();
  if (totals.deepest <= 0) return caption;
  caption.sentences +=
      fmt::format("The greatest depth is {:.7g}, and the depths add up to {:.7g}.\n",
                  totals.deepest, totals.depth_sum);
  caption.landmarks.push_back({"deepest", totals.deepest_cell});
  return caption;
}

}  // namespace quintet::notation
