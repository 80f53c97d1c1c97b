#include "terrain/text/runoff_captions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quintet::notation {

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

}  // namespace quintet::notation
