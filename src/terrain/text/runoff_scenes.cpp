#include "terrain/text/runoff_scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quintet::notation {
namespace {

Caption with_largest_hollows(Caption caption, const WaterScene& scene) {
  constexpr std::size_t kDescribed = 3;
  const Site& site = scene.overview.site();
  std::uint64_t listed_cells = 0;
  for (const ShownHollow& hollow : scene.hollows) listed_cells += hollow.cells;
  const std::uint64_t raised = scene.overview.totals().raised;
  caption.sentences += fmt::format(
      "A hollow is a connected set of cells that water cannot leave without rising. They cover "
      "{}{}.\n",
      share_of_cells(raised, scene.overview),
      listed_cells == raised ? ""
                             : fmt::format(", and those listed {}",
                                           rounded_text(static_cast<double>(listed_cells), 15)));
  for (std::size_t i = 0; i < std::min(scene.hollows.size(), kDescribed); ++i) {
    const ShownHollow& hollow = scene.hollows[i];
    caption.sentences += fmt::format(
        "Hollow {} holds {} on {}, up to {} deep. It collects from {}, and spills at level {}.\n",
        i + 1, site.volume_text(hollow.volume), site.area_text(hollow.area),
        site.height_text(hollow.max_depth), site.area_text(hollow.catchment_area),
        site.height_text(hollow.level));
    caption.landmarks.push_back({fmt::format("pour {}", i + 1), hollow.pour});
  }
  return caption;
}

Caption with_balance(Caption caption, const WaterScene& scene,
                     const terrain::WaterBalance& balance) {
  const Site& site = scene.overview.site();
  caption.sentences = fmt::format(
      "Rain runs downhill and fills the hollows, which spill into their neighbours and merge.\n"
      "Fallen: {}. Held: {}. Lost at the outlets: {}.\n{}",
      site.volume_text(balance.fallen), site.volume_text(balance.held),
      site.volume_text(balance.lost), caption.sentences);
  return caption;
}

}  // namespace

void add_hollows(WaterScene& scene, const study::HollowRows& rows, const Control& control) {
  rows.for_each_window([&](const auto&... ids) { scene.overlay.add_regions(ids...); }, control);
  scene.hollows.reserve(rows.size());
  for (const terrain::Hollow& hollow : rows.hollows.table()) {
    scene.hollows.push_back({rows.level_of(hollow), hollow.max_depth, hollow.cells, hollow.area,
                             hollow.volume * rows.height_unit, hollow.pour, hollow.catchment_area});
  }
  scene.caption = [usual = scene.caption](const WaterScene& shown) {
    return with_largest_hollows(usual(shown), shown);
  };
}

void add_rain(WaterScene& scene, const terrain::GridView& heights, const terrain::GridView& depths,
              const terrain::WaterBalance& balance) {
  scene.overview.add_depths({{}, heights.shape()}, heights, depths);
  scene.caption = [balance, usual = scene.caption](const WaterScene& shown) {
    return with_balance(usual(shown), shown, balance);
  };
}

}  // namespace quintet::notation
