#include "terrain/text/drainage_survey.hpp"

#include <algorithm>
#include <cmath>

namespace quintet::notation {

study::Extent shown_threshold(const study::GroundSizes& ground, terrain::Shape shape) {
  const study::Extent usual = study::read_area(study::kDefaultThreshold);
  const double cells = std::floor(static_cast<double>(shape.cells()) / 100);
  if (ground.in_metres && usual.amount <= cells * ground.area_in_row(shape.rows / 2)) return usual;
  return {std::clamp(cells, 2.0, 1000.0), true};
}

void survey_ground(const study::Drainage& drainage, const study::ViewWindow& heights,
                   WaterScene& scene) {
  for (const terrain::Window& window : drainage.windows()) {
    scene.overview.add_ground(window, heights(window));
  }
}

void survey_streams(study::Drainage& drainage, const terrain::StreamNetwork& streams,
                    WaterScene& scene, DrainageFacts& facts) {
  const terrain::Shape shape = scene.overview.shape();
  facts.links_by_order = streams.links_by_order();
  const std::string least = threshold_text(facts.threshold, scene.overview.site());
  scene.caption = [least, usual = scene.caption](const WaterScene& shown) {
    Caption caption = usual(shown);
    caption.note =
        (shown.overlay.stream_cells().empty() ? "no cell drains " : "streams drain at least ") +
        least;
    return caption;
  };
  if (is_shown_with_numbers(shape)) scene.directions.resize(shape.cells());
  std::vector<std::uint8_t> orders;
  drainage.directions(study::FlowCodes::esri,
                      [&](const terrain::Window& window, std::span<const std::uint8_t> codes) {
                        orders.resize(codes.size());
                        streams.paint(window, orders.data());
                        scene.overlay.add_streams(window, codes, orders);
                        if (scene.directions.empty()) return;
                        study::into_array(scene.directions.data(), shape.columns)(window, codes);
                      });
}

void add_watersheds(WaterScene& scene, const terrain::Window& window,
                    std::span<const std::uint32_t> labels) {
  // Scattered no data can make a basin of nearly every cell, so the list is bounded.
  constexpr std::uint32_t kMostBasins = 1 << 18;
  scene.overlay.add_regions(window, labels);
  const Site& site = scene.overview.site();
  if (!site.is_for_page) return;
  const auto [rows, columns] = window.shape;
  for (std::uint64_t row = 0; row < rows; ++row) {
    const double area = site.area_in_row(window.origin.row + row);
    for (const std::uint32_t label : labels.subspan(row * columns, columns)) {
      if (label == 0 || label > kMostBasins) continue;
      if (label > scene.basins.size()) scene.basins.resize(label);
      scene.basins[label - 1].cells += 1;
      scene.basins[label - 1].area += area;
    }
  }
}

}  // namespace quintet::notation
