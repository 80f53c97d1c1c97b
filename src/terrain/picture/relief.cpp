#include "terrain/picture/relief.hpp"

#include <algorithm>
#include <cmath>

namespace quintet::picture {
namespace {

using notation::Mark;
using notation::Overview;
using notation::Theme;
using notation::WaterScene;

constexpr std::size_t kMostClasses = 7;

/// How much each block faces the light. Its slope is measured against the mean one, so that the
/// units of height and distance do not matter.
std::vector<std::int8_t> lighting(const Overview& overview, const MapFrame& frame) {
  const auto& samples = overview.samples();
  std::vector<std::int8_t> light(samples.size());
  if (frame.is_numbered()) return light;  // Shade would hide the numbers.
  const notation::Sampling& sampling = overview.sampling();
  const std::uint64_t columns = sampling.columns.blocks;
  const Pixel origin = frame.cells().to_grid({0, 0});
  const Pixel away = frame.cells().to_grid({1, 1});
  const auto slope = [&](std::size_t block, const notation::SampledAxis& axis, std::uint64_t index,
                         std::size_t stride) {
    const bool before = index > 0 && std::isfinite(samples[block - stride].ground);
    const bool after = index + 1 < axis.blocks && std::isfinite(samples[block + stride].ground);
    const double rise = samples[block + (after ? stride : 0)].ground -
                        samples[block - (before ? stride : 0)].ground;
    const std::uint64_t run =
        axis.middle_of(index + (after ? 1 : 0)) - axis.middle_of(index - (before ? 1 : 0));
    return run > 0 && std::isfinite(rise) ? rise / static_cast<double>(run) : 0;
  };
  const auto facing = [&](std::size_t block) {
    if (!std::isfinite(samples[block].ground)) return 0.0;
    return slope(block, sampling.columns, block % columns, 1) * (away.x - origin.x) +
           slope(block, sampling.rows, block / columns, columns) * (away.y - origin.y);
  };
  double total = 0;
  double sloped = 0;
  for (std::size_t block = 0; block < light.size(); ++block) {
    const double steepness = std::abs(facing(block));
    total += steepness;
    sloped += steepness > 0 ? 1 : 0;
  }
  if (!std::isnormal(total)) return light;
  for (std::size_t block = 0; block < light.size(); ++block)
    light[block] = static_cast<std::int8_t>(127 * std::tanh(facing(block) / total * 0.4 * sloped));
  return light;
}

/// The number with the fewest digits from `low` to `high`.
double roundest_between(double low, double high) {
  for (int halvings = 0; halvings < 9 && low < high; ++halvings) {
    const std::vector<double> numbers =
        round_numbers({low, high}, std::ldexp(20 * (high - low), -halvings));
    if (!numbers.empty()) return numbers[numbers.size() / 2];
  }
  return high;
}

}  // namespace

Rgb Ramp::at_share(double share) const {
  const double place =
      (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(colors.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), colors.size() - 2);
  return mixed(colors[below], colors[below + 1], place - static_cast<double>(below));
}

Relief::Relief(const WaterScene& water_scene, const MapFrame& frame)
    : scene(water_scene),
      covers(scene.overview.samples().size()),
      light(lighting(scene.overview, frame)),
      features(scene) {
  const Overview& overview = scene.overview;
  sea_is_below_zero = scene.is_flood() && overview.site().in_metres && !scene.no_data_is_sea &&
                      std::ranges::count(scene.overlay.marks(), Mark::sea) == 0 &&
                      overview.totals().levels.low < 0 &&
                      overview.water_level().value_or(overview.totals().levels.high) > 0;
  ground.range = overview.totals().ground;
  depth.range = {0, 0};
  for (std::size_t block = 0; block < covers.size(); ++block) {
    covers[block] = cover_of(block);
    if (covers[block] == Cover::water) depth.range.include(depth_of(block));
  }
  // The sample may miss the deepest cell, so the totals supply it. They cannot where they include a
  // sea, whose depths would leave all flooded land one colour.
  if (scene.theme == Theme::hollows) {
    for (const notation::ShownHollow& hollow : scene.hollows) depth.range.include(hollow.max_depth);
  } else if (!shows(Cover::sea) || scene.no_data_is_sea) {
    depth.range.include(overview.totals().deepest);
  }
  widen_thin_marks(frame);
  if (scene.theme == Theme::arrival) choose_classes();
}

bool Relief::shows(Cover cover) const { return std::ranges::find(covers, cover) != covers.end(); }

double Relief::depth_of(std::size_t block) const {
  const Overview::Sample& sample = scene.overview.samples()[block];
  return scene.overview.water_level().value_or(sample.level) - sample.ground;
}

Cover Relief::cover_of(std::size_t block) const {
  const Overview::Sample& sample = scene.overview.samples()[block];
  const Mark mark = scene.overlay.marks().empty() ? Mark::none : scene.overlay.marks()[block];
  if (mark == Mark::wall) return Cover::wall;
  if (mark == Mark::cut) return Cover::cut;
  if (mark == Mark::source) return Cover::source;
  if (std::isnan(sample.ground))
    return scene.no_data_is_sea || mark == Mark::sea ? Cover::sea : Cover::no_data;
  if (mark == Mark::sea) {
    if (scene.theme == Theme::lakes) return Cover::sea;
    if (!scene.is_flood()) return Cover::source;
    // A shore may stand above the water. On a page, the script checks that at each level.
    if (sample.is_wet() || scene.overview.site().is_for_page) return Cover::sea;
  }
  if (sea_is_below_zero && sample.arrival <= 0) return Cover::sea;
  const double level = scene.overview.water_level().value_or(NAN);
  switch (scene.theme) {
    case Theme::lakes:
      if (!std::isnan(sample.far_arrival)) return Cover::end_lake;
      if (!sample.is_wet()) return Cover::ground;
      return sample.level == level ? Cover::joined : Cover::start_lake;
    case Theme::flooded:
    case Theme::arrival:
      if (sample.is_wet()) return Cover::water;
      return sample.ground <= level ? Cover::kept_dry : Cover::ground;
    case Theme::hollows:
      if (features.numbers[block] == 0) return Cover::ground;
      [[fallthrough]];
    default:
      return sample.level > sample.ground ? Cover::water : Cover::ground;
  }
}

/// A wall one block wide would be a hairline on a large map.
void Relief::widen_thin_marks(const MapFrame& frame) {
  constexpr double kVisibleSide = 2;
  if (frame.block_side() >= kVisibleSide || scene.overlay.marks().empty()) return;
  const auto [rows, columns] = scene.overview.sampling().shape();
  const std::vector<Cover> thin = covers;
  for (std::size_t block = 0; block < thin.size(); ++block) {
    if (thin[block] < Cover::source || thin[block] > Cover::cut) continue;
    const std::size_t row = block / columns;
    const std::size_t column = block % columns;
    for (std::size_t y = row - (row > 0 ? 1 : 0); y < std::min(row + 2, rows); ++y) {
      for (std::size_t x = column - (column > 0 ? 1 : 0); x < std::min(column + 2, columns); ++x) {
        Cover& cover = covers[y * columns + x];
        if (cover < thin[block] || cover > Cover::cut) cover = thin[block];
      }
    }
  }
}

/// The user's levels, or else round ones that part the flooded land into nearly equal areas.
void Relief::choose_classes() {
  if (!scene.levels.empty()) {
    for (const std::size_t i : notation::spaced_indices(scene.levels.size(), kMostClasses + 1))
      class_tops.push_back(scene.levels[i]);
    return;
  }
  std::vector<float> arrivals;
  for (std::size_t block = 0; block < covers.size(); ++block) {
    const float arrival = scene.overview.samples()[block].arrival;
    if (covers[block] == Cover::water && std::isfinite(arrival)) arrivals.push_back(arrival);
  }
  std::ranges::sort(arrivals);
  const auto quantile = [&](double classes) {
    return arrivals[static_cast<std::size_t>(classes / kMostClasses *
                                             static_cast<double>(arrivals.size()))];
  };
  const double highest = scene.overview.totals().levels.high;
  for (std::size_t i = 1; i < kMostClasses && !arrivals.empty(); ++i) {
    const auto middle = static_cast<double>(i);
    const double top = roundest_between(quantile(middle - 0.3), quantile(middle + 0.3));
    if (top < highest && (class_tops.empty() || top > class_tops.back())) class_tops.push_back(top);
  }
  class_tops.push_back(highest);
}

Rgb Relief::class_color(std::size_t index) const {
  static const Ramp kEarlyToLate{{0x252a7a, 0x1f66bd, 0x35a7d0, 0x86d8c6, 0xe3f3b0}};
  // A few classes keep to the blues, which read as water.
  const double last = class_tops.size() <= 4 ? 0.7 : 1;
  if (class_tops.size() == 1) return kEarlyToLate.at_share(0.35);
  return kEarlyToLate.at_share(last * static_cast<double>(index) /
                               static_cast<double>(class_tops.size() - 1));
}

Rgb Relief::unshaded(std::size_t block) const {
  const Overview::Sample& sample = scene.overview.samples()[block];
  if (covers[block] == Cover::water) {
    if (scene.theme != Theme::arrival) return depth.at(depth_of(block));
    const auto top = std::lower_bound(class_tops.begin(), class_tops.end() - 1, sample.arrival,
                                      [](double a, float b) { return static_cast<float>(a) < b; });
    return class_color(top - class_tops.begin());
  }
  const Rgb flat = covers[block] == Cover::ground
                       ? ground.at(sample.ground)
                       : kCoverStyles[static_cast<std::size_t>(covers[block])].color;
  if (scene.theme != Theme::drainage || covers[block] > Cover::no_data) return flat;
  const std::size_t number = features.numbers[block];
  if (number == 0) return flat;
  return mixed(flat, kRegionTints[(number - 1) % kRegionTints.size()], kRegionTintShare);
}

Bitmap Relief::bitmap() const {
  const auto [rows, columns] = scene.overview.sampling().shape();
  Bitmap image{columns, rows, std::vector<Rgb>(covers.size())};
  for (std::size_t block = 0; block < covers.size(); ++block) {
    const double strength = covers[block] == Cover::ground ? kGroundShading : kWaterShading;
    image.pixels[block] = mixed(unshaded(block), light[block] > 0 ? kPaper : kInk,
                                strength * std::abs(light[block]) / 127);
  }
  return image;
}

}  // namespace quintet::picture
