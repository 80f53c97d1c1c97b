#pragma once

#include <optional>

#include "check/terrain/reference.hpp"

namespace quintet::bench {

/// The volume that stands after `depth` of rain, by RichDEM's depression hierarchy and
/// Fill-Spill-Merge with 8 neighbours, or nothing if RichDEM was not found.
std::optional<double> peer_rain(check::Terrain<float>& terrain, double depth);

}  // namespace quintet::bench
