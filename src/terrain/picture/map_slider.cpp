#include "terrain/picture/map_slider.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

using notation::with_commas;
using Stage = notation::RoundStages::Stage;

std::string level_label(double level, const notation::Site& site) {
  return notation::rounded_text(level, 12) +
         (site.height_unit.empty() ? "" : " " + site.height_unit);
}

Figures water_figures(const Stage& water, double deepest, const notation::Site& site) {
  return {{"cells", with_commas(water.cells)},
          {"area", site.area_text(water.area)},
          {"volume", site.volume_text(water.volume * site.metres_per_height)},
          {"greatest depth", site.height_text(deepest)}};
}

/// The water at `level`, which need not be one of the stages.
Stage stage_at(const std::vector<Stage>& stages, double level) {
  const auto above = std::ranges::upper_bound(stages, level, {}, &Stage::level);
  Stage stage = above == stages.begin() ? Stage{} : *std::prev(above);
  stage.volume += stage.area * (level - stage.level);
  stage.level = level;
  return stage;
}

SliderStop flood_stop(const Stage& stage, const notation::Site& site) {
  const double deepest = std::max(0.0, stage.level - stage.lowest_ground);
  return {stage.level, level_label(stage.level, site), water_figures(stage, deepest, site),
          deepest};
}

void list_flood_levels(MapSlider& slider, const notation::WaterScene& scene) {
  const std::vector<Stage> stages = scene.overview.stages().stages();
  for (const Stage& stage : stages) {
    // With no level given, the page opens with about a quarter of the cells wet.
    if (scene.levels.empty() ? stage.cells <= stages.back().cells / 4
                             : stage.level <= scene.levels.back())
      slider.first = slider.stops.size();
    slider.stops.push_back(flood_stop(stage, scene.overview.site()));
  }
}

void list_lake_levels(MapSlider& slider, const notation::WaterScene& scene) {
  const notation::Site& site = scene.overview.site();
  const std::vector<Stage> start = scene.overview.stages().stages();
  const std::vector<Stage> end = scene.overview.far_stages().stages();
  const double joining = scene.levels.empty() ? INFINITY : scene.levels[0];
  const auto add_stop = [&](const Stage& water, std::string near, std::string far) {
    Figures& figures = slider.stops.emplace_back(flood_stop(water, site)).figures;
    figures.emplace_back("the start's lake", std::move(near));
    figures.emplace_back("the end's lake", std::move(far));
  };
  std::vector<double> levels;
  for (const auto* const lake : {&start, &end}) {
    for (const Stage& stage : *lake) levels.push_back(stage.level);
  }
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  // The two lakes' levels may be rounded to different places, and a stop must be exact for both.
  const double step = std::max(scene.overview.stages().step(), scene.overview.far_stages().step());
  for (const double level : levels) {
    if (level >= joining) break;
    if (std::abs(std::remainder(level / step, 1)) > 1e-6) continue;
    const Stage near = stage_at(start, level);
    const Stage far = stage_at(end, level);
    const Stage both{level, near.cells + far.cells, near.area + far.area, near.volume + far.volume,
                     std::min(near.lowest_ground, far.lowest_ground)};
    add_stop(both, site.area_text(near.area), site.area_text(far.area));
  }
  if (!scene.levels.empty()) add_stop(stage_at(start, joining), "joined", "joined");
  slider.first = slider.stops.empty() ? 0 : slider.stops.size() - 1;
}

void list_opacities(MapSlider& slider, const notation::Overview& overview) {
  const notation::Overview::Totals& totals = overview.totals();
  const Figures figures = water_figures({0, totals.raised, totals.covered_area, totals.volume},
                                        totals.deepest, overview.site());
  for (int percent = 0; percent <= 100; percent += 5)
    slider.stops.push_back({percent / 100.0, fmt::format("{}%", percent), figures});
  slider.first = slider.stops.size() - 1;
}

/// Each stop shows about a twelfth fewer of the hollows, the smallest going first.
void list_least_hollows(MapSlider& slider, const notation::WaterScene& scene) {
  const notation::Site& site = scene.overview.site();
  Stage sum;
  std::size_t next_stop = 1;
  for (std::size_t count = 1; count <= scene.hollows.size(); ++count) {
    const notation::ShownHollow& hollow = scene.hollows[count - 1];
    sum = {0, sum.cells + hollow.cells, sum.area + hollow.area, sum.volume + hollow.volume};
    if (count < scene.hollows.size() && (count < next_stop || count >= UINT16_MAX)) continue;
    next_stop = count + count / 12 + 1;
    slider.stops.push_back({static_cast<double>(count),
                            site.volume_text(hollow.volume),
                            {{"hollows", with_commas(count)},
                             {"cells", with_commas(sum.cells)},
                             {"area", site.area_text(sum.area)},
                             {"volume", site.volume_text(sum.volume)}}});
  }
  std::ranges::reverse(slider.stops);
}

void list_least_orders(MapSlider& slider, const notation::Overlay& overlay,
                       const Linework& linework) {
  const std::vector<std::uint64_t>& cells = overlay.stream_cells();
  for (std::size_t order = linework.least_order; order <= cells.size(); ++order) {
    const std::uint64_t shown =
        std::reduce(cells.begin() + static_cast<std::ptrdiff_t>(order - 1), cells.end());
    slider.stops.push_back({static_cast<double>(order),
                            std::to_string(order),
                            {{"stream cells", with_commas(shown)}}});
    if (order == linework.least_legible_order) slider.first = slider.stops.size() - 1;
  }
}

}  // namespace

MapSlider::MapSlider(const notation::WaterScene& scene, const Linework& linework) : name("Level") {
  switch (scene.theme) {
    case notation::Theme::lakes:
      list_lake_levels(*this, scene);
      break;
    case notation::Theme::flooded:
    case notation::Theme::arrival:
      list_flood_levels(*this, scene);
      break;
    case notation::Theme::ponds:
      name = "Opacity";
      list_opacities(*this, scene.overview);
      break;
    case notation::Theme::hollows:
      name = "Least hollow";
      list_least_hollows(*this, scene);
      break;
    case notation::Theme::drainage:
      name = "Least order";
      list_least_orders(*this, scene.overlay, linework);
  }
  if (stops.empty()) stops.push_back({0, "none", {}});
}

}  // namespace quintet::picture
