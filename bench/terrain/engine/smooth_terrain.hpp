#pragma once

#include <cstddef>
#include <cstdint>

#include "check/terrain/reference.hpp"

namespace quintet::bench {

/// Rolling hills by spectral synthesis: each wave has a random phase, and an amplitude that falls
/// as its frequency to the power -1.9.
check::Terrain<float> smooth_terrain(std::size_t side, std::uint64_t seed);

}  // namespace quintet::bench
