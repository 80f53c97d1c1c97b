#include "peer.hpp"

#ifdef QUINTET_HAS_RICHDEM
#include <limits>
#include <numeric>
#include <richdem/depressions/fill_spill_merge.hpp>
#endif

namespace quintet::bench {

#ifdef QUINTET_HAS_RICHDEM

std::optional<double> peer_rain(check::Terrain<float>& terrain, double depth) {
  namespace hierarchy = richdem::dephier;
  const auto width = static_cast<int>(terrain.columns);
  const auto height = static_cast<int>(terrain.rows);
  richdem::Array2D<float> ground(terrain.heights.data(), width, height);
  ground.setNoData(std::numeric_limits<float>::lowest());
  richdem::Array2D<hierarchy::dh_label_t> labels(width, height, hierarchy::NO_DEP);
  richdem::Array2D<richdem::flowdir_t> directions(width, height, richdem::NO_FLOW);
  richdem::Array2D<double> water(width, height, depth);
  labels.setEdges(hierarchy::OCEAN);
  water.setEdges(0);
  auto depressions =
      hierarchy::GetDepressionHierarchy<float, richdem::Topology::D8>(ground, labels, directions);
  hierarchy::FillSpillMerge(ground, labels, directions, depressions, water);
  return std::accumulate(water.data(), water.data() + water.size(), 0.0);
}

#else

std::optional<double> peer_rain(check::Terrain<float>&, double) { return std::nullopt; }

#endif

}  // namespace quintet::bench
