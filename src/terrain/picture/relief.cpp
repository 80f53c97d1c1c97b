#include "terrain/picture/relief.hpp"

#include <algorithm>
#include <vector>

namespace quintet::picture {
namespace {

using notation::Overview;
using notation::WaterScene;

/// How much each sample faces a light in the top left, from -1 to 1. Slopes are measured against
/// the typical one, so that the units of height and distance do not matter.
std::vector<double> lighting(const Overview& overview) {
  const auto [rows, columns] = overview.sample_shape();
  std::vector<double> light(overview.samples().size());
  double total = 0;
  double sloped = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    const auto rise_to = [&](bool exists, std::size_t other) {
      const double rise =
          exists ? overview.samples()[other].ground - overview.samples()[i].ground : 0;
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
    : image(scene.overview.sample_shape().columns, scene.overview.sample_shape().rows) {
  const auto& samples = scene.overview.samples();
  for (const Overview::Sample& sample : samples) {
    const double value = scene.water.value(sample);
    std::isnan(value) ? ground.include(sample.ground) : water.include(value);
  }
  if (water.is_used() && scene.water.is_depth) water.include(0);
  const std::vector<double> light = lighting(scene.overview);
  const double strength = scene.overview.labels().empty() ? 1 : 0;  // Shade would hide numbers.
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double value = scene.water.value(samples[i]);
    const bool dry = std::isnan(value);
    const Rgb flat = dry ? ground.at(samples[i].ground) : water.at(value);
    const double shade =
        strength * std::abs(light[i]) * (dry || !scene.water.is_depth ? 0.5 : 0.15);
    const bool no_data = std::isnan(samples[i].ground);
    has_no_data = has_no_data || no_data;
    image.set(i, 0,
              no_data ? no_data_color()
                      : flat.toward(light[i] > 0 ? Rgb{255, 255, 255} : Rgb{40, 36, 44}, shade));
  }
}

}  // namespace quintet::picture
