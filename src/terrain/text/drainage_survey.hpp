#pragma once

// Gathers what `drain`'s picture and explanation show.

#include "terrain/text/drainage_explanation.hpp"

namespace quintet::notation {

/// The threshold of the streams that are shown when none is asked for. It is the default, unless
/// that is over a hundredth of the grid, which would then show hardly any.
study::Extent shown_threshold(const study::GroundSizes& ground, terrain::Shape shape);

/// Adds the heights to a scene.
void survey_ground(const study::Drainage& drainage, const study::ViewWindow& heights,
                   WaterScene& scene);

/// Adds the streams to a scene, and sets `facts.links_by_order`. It reads `facts.threshold`.
void survey_streams(study::Drainage& drainage, const terrain::StreamNetwork& streams,
                    WaterScene& scene, DrainageFacts& facts);

/// Adds a window of the labels that `Drainage::watersheds` gives.
void add_watersheds(WaterScene& scene, const terrain::Window& window,
                    std::span<const std::uint32_t> labels);

}  // namespace quintet::notation
