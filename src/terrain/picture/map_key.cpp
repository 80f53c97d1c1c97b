#include "terrain/picture/map_key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/picture/svg.hpp"
#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

using notation::Theme;
using notation::WaterScene;

/// An end of `range`, to four digits of the range's length.
std::string extreme_text(double value, notation::Range range) {
  const auto magnitude = [](double number) { return std::floor(std::log10(std::abs(number))); };
  const double more = magnitude(value) - magnitude(range.high - range.low);
  return notation::rounded_text(value, 4 + (more > 0 ? static_cast<int>(std::min(more, 5.0)) : 0));
}

/// The true extremes, and those round numbers between them that have room.
KeyBar ramp_bar(std::string label, const Ramp& ramp, std::string_view after_highest = "") {
  const auto [low, high] = ramp.range;
  if (low == high)
    return {
        std::move(label), {ramp.colors[0], ramp.colors[0]}, {{0, extreme_text(low, ramp.range)}}};
  KeyBar bar{std::move(label), ramp.colors, {{0, extreme_text(low, ramp.range)}}};
  const std::string last = extreme_text(high, ramp.range).append(after_highest);
  double free_from = text_width(bar.ticks[0].text, 12);
  for (const double value : round_numbers(ramp.range, (high - low) / 6)) {
    const double share = (value - low) / (high - low);
    const std::string text = notation::rounded_text(value, 9);
    const double half = text_width(text, 12) / 2;
    const double x = share * bar.width;
    if (x - half < free_from + 8 || x + half + 8 > bar.width - text_width(last, 12)) continue;
    bar.ticks.push_back({share, text});
    free_from = x + half;
  }
  bar.ticks.push_back({1, last});
  return bar;
}

KeyBar class_bar(const Relief& relief) {
  const notation::Overview& overview = relief.scene.overview;
  KeyBar bar{with_height_unit("level at which water arrives", overview.site()), {}, {}, true};
  const double lowest = relief.sea_is_below_zero ? 0 : overview.totals().levels.low;
  if (lowest <= relief.class_tops[0])
    bar.ticks.push_back({0, extreme_text(lowest, {lowest, relief.class_tops.back()})});
  const auto classes = static_cast<double>(relief.class_tops.size());
  for (std::size_t i = 0; i < relief.class_tops.size(); ++i) {
    bar.colors.push_back(relief.class_color(i));
    bar.ticks.push_back(
        {static_cast<double>(i + 1) / classes, notation::rounded_text(relief.class_tops[i], 6)});
  }
  for (const Tick& tick : bar.ticks)
    bar.width = std::max(bar.width, classes * (1.5 * text_width(tick.text, 12) + 4));
  return bar;
}

}  // namespace

bool shows_two_numbers(const WaterScene& scene) {
  return !scene.overview.water_level() && scene.theme != Theme::lakes;
}

std::string with_height_unit(std::string name, const notation::Site& site) {
  return site.height_unit.empty() ? std::move(name) : name + ", " + site.height_unit;
}

MapKey::MapKey(const Relief& relief, const Linework& linework) {
  const WaterScene& scene = relief.scene;
  const notation::Site& site = scene.overview.site();
  // On a flood's page, the water and its bar follow the slider.
  const bool rises = site.is_for_page && scene.is_flood();
  if (!rises && relief.shows(Cover::water)) {
    const bool may_be_deeper = scene.theme == Theme::flooded &&
                               !scene.overview.sampling().is_whole() &&
                               scene.overview.totals().deepest > relief.depth.range.high;
    bars.push_back(scene.theme == Theme::arrival
                       ? class_bar(relief)
                       : ramp_bar(with_height_unit("water depth", site), relief.depth,
                                  may_be_deeper ? "+" : ""));
  }
  if (!relief.ground.range.is_empty() && (site.is_for_page || relief.shows(Cover::ground)))
    bars.push_back(ramp_bar(with_height_unit("ground height", site), relief.ground));

  using enum Cover;
  for (const Cover cover :
       {start_lake, end_lake, joined, sea, kept_dry, source, wall, cut, no_data}) {
    if (!relief.shows(cover) && !(rises && cover == kept_dry)) continue;
    if (cover == no_data && relief.ground.range.is_empty()) continue;
    const auto [color, name] = kCoverStyles[static_cast<std::size_t>(cover)];
    signs.push_back(
        {cover == sea && relief.sea_is_below_zero ? "under water at level 0" : name, color});
    if (cover == source && !scene.is_flood() && scene.theme != Theme::lakes)
      signs.back().label = "sink";
  }
  if (scene.theme == Theme::drainage) {
    signs.push_back({scene.gauges.empty() ? "largest basins, a colour each" : "watershed",
                     mixed(relief.ground.colors[0], kRegionTints[0], kRegionTintShare)});
  }
  for (const auto& [stroke, name, order] : linework.strokes) {
    if (!name.empty()) signs.push_back({name, stroke.color, stroke.width});
  }
  for (const Marker& marker : linework.markers) {
    if (signs.empty() || signs.back().label != marker.name || !signs.back().symbol)
      signs.push_back({marker.name, marker.fill, 0, marker.symbol});
  }
}

Heading map_heading(const WaterScene& scene, const MapFrame& frame, const Linework& linework) {
  const auto size_text = [](terrain::Shape shape) {
    return notation::with_commas(shape.rows) + " by " + notation::with_commas(shape.columns);
  };
  const notation::Caption caption = scene.caption(scene);
  const notation::Sampling& sampling = scene.overview.sampling();
  std::string subtitle = size_text(scene.overview.shape()) + " cells";
  if (!sampling.is_whole()) subtitle += ", sampled to " + size_text(sampling.shape());
  if (!sampling.is_whole() && !scene.crossing) subtitle += "; totals count every cell";
  if (frame.is_stretched()) subtitle += "; widened to be seen";
  if (!caption.note.empty()) subtitle += "; " + caption.note;
  if (linework.least_order > 1)
    subtitle += fmt::format("; those below order {} are left out", linework.least_order);
  if (frame.is_numbered() && !scene.overview.site().is_for_page && shows_two_numbers(scene) &&
      scene.overview.totals().raised > 0)
    subtitle += "; under a water level, the ground is in brackets";
  if (scene.crossing) {
    const terrain::Cell cell = scene.spill.value_or(scene.crossing->pass);
    subtitle += fmt::format("; the {} is at [{}, {}]", scene.spill ? "spill point" : "pass",
                            cell.row, cell.column);
  }
  return {caption.title, subtitle};
}

}  // namespace quintet::picture
