#include "check/terrain/stages.hpp"

#include <algorithm>

namespace quintet::check {

PlainStage stage_at(const Terrain<long double>& terrain, const std::vector<long double>& levels,
                    long double surface, const std::vector<double>& areas,
                    const std::vector<bool>& is_sea) {
  PlainStage stage;
  for (std::size_t cell = 0; cell < levels.size(); ++cell) {
    if (!(levels[cell] <= surface)) continue;
    const long double area = areas[areas.size() == 1 ? 0 : cell / terrain.columns];
    const long double depth = surface - terrain.heights[cell];
    ++stage.cells;
    stage.area += area;
    stage.volume += area * depth;
    stage.max_depth = std::max(stage.max_depth, depth);
    if (!is_sea.empty() && is_sea[cell]) continue;
    stage.land_area += area;
    stage.land_volume += area * depth;
  }
  return stage;
}

std::size_t spill_on(const Terrain<long double>& terrain, const std::vector<std::size_t>& route,
                     long double level, int neighbors) {
  const std::vector<long double> levels = flood_levels(terrain, {route.front()}, neighbors);
  std::size_t spill = route.front();
  for (std::size_t i = 0; i + 1 < route.size(); ++i) {
    if (levels[route[i]] < level) spill = route[i + 1];
  }
  return spill;
}

}  // namespace quintet::check
