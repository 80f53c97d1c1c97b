#pragma once

#include <cstddef>
#include <vector>

#include "check/terrain/reference.hpp"

namespace quintet::check {

struct PlainStage {
  std::size_t cells = 0;
  long double area = 0;
  long double volume = 0;
  long double max_depth = 0;
  long double land_area = 0;
  long double land_volume = 0;
};

/// The water under `surface`, summed cell by cell. `levels` are a flood's, `areas` holds a cell's
/// area for each row or one for all, and `is_sea` has an element for each cell, or none.
PlainStage stage_at(const Terrain<long double>& terrain, const std::vector<long double>& levels,
                    long double surface, const std::vector<double>& areas,
                    const std::vector<bool>& is_sea);

/// The cell of `route` after its last one that its start reaches below `level`; else the start.
std::size_t spill_on(const Terrain<long double>& terrain, const std::vector<std::size_t>& route,
                     long double level, int neighbors);

}  // namespace quintet::check
