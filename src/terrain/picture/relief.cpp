#include "terrain/picture/relief.hpp"

#include <algorithm>
#include <vector>

namespace quintet::picture {
namespace {

using notation::Overview;
using notation::WaterScene;

/// What the water's colour stands for at `spot`, or NaN where none is drawn.
double water_value(const WaterScene& scene, const Overview::Spot& spot, bool shows_levels) {
  if (shows_levels || std::isnan(spot.level)) return spot.level;
  if (const auto line = scene.overview.line()) return *line - spot.ground;
  if (scene.kind == WaterScene::Kind::swim) return 0;
  return spot.level > spot.ground ? spot.level - spot.ground : NAN;
}

/// How much each spot faces a light in the top left, from -1 to 1. Slopes are measured against the
/// typical one, so that the units of height and distance do not matter.
std::vector<double> lighting(const Overview& overview) {
  const auto [rows, columns] = overview.sample_shape();
  std::vector<double> light(overview.spots().size());
  double total = 0;
  double sloped = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    const auto rise_to = [&](bool exists, std::size_t other) {
      const double rise = exists ? overview.spots()[other].ground - overview.spots()[i].ground : 0;
      return std::isfinite(rise) ? rise : 0;
    };
    light[i] = rise_to(i % columns + 1 < columns, i + 1) - rise_to(i % columns > 0, i - 1) +
               rise_to(i / columns + 1 < rows, i + columns) - rise_to(i >= columns, i - columns);
    total += std::abs(light[i]);
    sloped += light[i] != 0 ? 1 : 0;
  }
  for (double& value : light) value = total > 0 ? std::tanh(0.45 * value * sloped / total) : 0;
  return light;
}

}  // namespace

void Ramp::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Relief::Relief(const WaterScene& scene)
    : image(scene.overview.sample_shape().columns, scene.overview.sample_shape().rows),
      water_shows_levels(scene.kind == WaterScene::Kind::flood && !scene.overview.line()) {
  const auto& spots = scene.overview.spots();
  for (const Overview::Spot& spot : spots) {
    const double value = water_value(scene, spot, water_shows_levels);
    std::isnan(value) ? ground.include(spot.ground) : water.include(value);
  }
  if (water.is_used() && !water_shows_levels) water.include(0);
  const std::vector<double> light = lighting(scene.overview);
  const double strength = scene.overview.labels().empty() ? 1 : 0;  // Shade would hide numbers.
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const double value = water_value(scene, spots[i], water_shows_levels);
    const bool dry = std::isnan(value);
    const Rgb flat = dry ? ground.at(spots[i].ground) : water.at(value);
    const double shade = strength * std::abs(light[i]) * (dry || water_shows_levels ? 0.5 : 0.15);
    const bool no_data = std::isnan(spots[i].ground);
    has_no_data = has_no_data || no_data;
    image.set(i, 0,
              no_data ? no_data_color()
                      : flat.toward(light[i] > 0 ? Rgb{255, 255, 255} : Rgb{40, 36, 44}, shade));
  }
}

}  // namespace quintet::picture
