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
  if (is_shown_with_numbers(shape)) facts.directions.resize(shape.cells());
  std::vector<std::uint8_t> orders;
  drainage.directions(study::FlowCodes::esri,
                      [&](const terrain::Window& window, std::span<const std::uint8_t> codes) {
                        orders.resize(codes.size());
                        streams.paint(window, orders.data());
                        scene.overlay.add_streams(window, codes, orders);
                        if (facts.directions.empty()) return;
                        study::into_array(facts.directions.data(), shape.columns)(window, codes);
                      });
}

}  // namespace quintet::notation
