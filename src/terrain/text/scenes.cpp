#include "terrain/text/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::string_view kSwimObservation =
    "Only a route's highest cell matters, so let water rise from the start until it meets the "
    "end.\n";

/// An area where cells have a size on the ground, and else a count of them.
std::string extent_text(std::uint64_t cells, double area, const Overview& overview) {
  return overview.site().in_metres ? overview.site().area_text(area) : counted(cells, "cell");
}

/// The volume of the water, where cells have a size on the ground.
std::string volume_note(const Overview& overview) {
  const Site& site = overview.site();
  if (!site.in_metres) return "";
  return site.volume_text(overview.totals().volume * site.metres_per_height) + " of water";
}

/// A sentence on the water's area and volume, where cells have a size on the ground.
std::string size_sentence(double area, const Overview& overview) {
  const Site& site = overview.site();
  if (!site.in_metres) return "";
  return fmt::format("That is {}, under {}.\n", site.area_text(area), volume_note(overview));
}

std::string stage_lines(const study::StageTable& table, bool has_sea, const Site& site) {
  constexpr std::size_t kMostLines = 16;
  const std::vector<terrain::Stage> stages = table.stages();
  std::string text;
  for (const std::size_t i : spaced_indices(stages.size(), kMostLines)) {
    const terrain::Stage& stage = stages[i];
    text += fmt::format("Level {} covers {} and holds {}", number_text(table.levels()[i]),
                        site.area_text(stage.area), site.volume_text(stage.volume));
    if (has_sea) {
      text += fmt::format("; on land, {} and {}", site.area_text(stage.land_area),
                          site.volume_text(stage.land_volume));
    }
    text += ".\n";
  }
  return text;
}

Caption unreachable_caption(const WaterScene& scene) {
  return {
      "No level joins the ends",
      fmt::format("{}At any level it covers only {}, since no data walls them off from the end.\n",
                  kSwimObservation, share_of_cells(scene.overview.totals().wet, scene.overview)),
      {{"start", scene.points[0]}, {"end", scene.points[1]}}};
}

Caption crossing_caption(const WaterScene& scene) {
  const Overview& overview = scene.overview;
  const std::string level = level_text(scene.crossing->level, overview.units());
  const std::size_t length = scene.crossing->route.size();
  const std::uint64_t lake = overview.totals().reached_below;
  std::string text(kSwimObservation);
  text += lake == 0
              ? fmt::format("The start itself stands at {}, so no lower level will do.\n", level)
              : fmt::format(
                    "Below level {0} it covers {1}, and not the end: every way out "
                    "is {0} or higher.\n",
                    level, share_of_cells(lake, overview));
  text += fmt::format("At level {} a route{} joins the ends; its highest cell is the pass.\n",
                      level, length == 0 ? "" : " of " + counted(length, "cell"));
  std::vector<Landmark> landmarks{{"start", scene.points[0]}, {"pass", scene.crossing->pass}};
  if (scene.spill) landmarks.push_back({"spill", *scene.spill});
  landmarks.push_back({"end", scene.points[1]});
  return {"The ends join at level " + title_level(level, overview), text, landmarks};
}

Caption arrival_caption(const WaterScene& scene) {
  const Overview& overview = scene.overview;
  return with_depths({"The level at which water arrives",
                      fmt::format("Water reaches {}, each along its lowest route from a source.\n"
                                  "Sheltered until the water is above their own height: {}.\n",
                                  share_of_cells(overview.totals().wet, overview),
                                  counted(overview.totals().raised, "cell"))},
                     overview);
}

Caption flooded_caption(const Overview& overview, const std::string& level) {
  const Overview::Totals& totals = overview.totals();
  return with_depths(
      {fmt::format("At level {} water covers {}", title_level(level, overview),
                   extent_text(totals.wet, totals.area, overview)),
       fmt::format("At level {}, water covers {}.\n{}Low enough to flood, but cut off: {}.\n",
                   level, share_of_cells(totals.wet, overview),
                   size_sentence(totals.area, overview), counted(totals.cut_off, "cell")),
       {},
       volume_note(overview)},
      overview);
}

Caption filled_caption(const WaterScene& scene) {
  const Overview::Totals& totals = scene.overview.totals();
  return with_depths(
      {"Filling raises " + extent_text(totals.raised, totals.covered_area, scene.overview),
       fmt::format("Filling raises {}, each to the lowest level at which it drains.\n{}",
                   share_of_cells(totals.raised, scene.overview),
                   size_sentence(totals.covered_area, scene.overview)),
       {},
       volume_note(scene.overview)},
      scene.overview);
}

Caption hollows_caption(const WaterScene& scene) {
  double volume = 0;
  for (const ShownHollow& hollow : scene.hollows) volume += hollow.volume;
  const std::string title =
      fmt::format("{} {}{}", counted(scene.hollows.size(), "hollow holds", "hollows hold"),
                  scene.overview.site().in_metres ? "" : "a volume of ",
                  scene.overview.site().volume_text(volume));
  return {title, title + ".\n"};
}

Caption rain_caption(const WaterScene& scene) {
  const Overview& overview = scene.overview;
  const Overview::Totals& totals = overview.totals();
  return with_depths(
      {"After the rain, water stands on " + extent_text(totals.wet, totals.area, overview),
       fmt::format("Water stands on {}.\n{}", share_of_cells(totals.wet, overview),
                   size_sentence(totals.area, overview)),
       {},
       volume_note(overview)},
      overview);
}

Caption drainage_caption(const WaterScene& scene) {
  const std::string title =
      scene.gauges.size() == 1
          ? "The gauge drains " +
                extent_text(scene.gauges[0].cells, scene.gauges[0].area, scene.overview)
          : "Streams and watersheds";
  return {title, title + ".\n"};
}

}  // namespace

WaterScene swim_scene(Site site, terrain::Pair ends, const std::optional<terrain::Height>& level) {
  const Units units = site.units;
  WaterScene scene{Theme::lakes,
                   Overview(std::move(site), level ? std::optional(widened(*level)) : std::nullopt),
                   level ? crossing_caption : unreachable_caption,
                   {mark_wet},
                   {ends.from, ends.to}};
  if (level) {
    // These cells prove that no lower level will do, which those wet at the level itself do not.
    scene.water.mark = [](const Overview::Label& cell) {
      return ' ' + cell.ground + (cell.reached_below ? '~' : ' ');
    };
    scene.water.wet_meaning = "reached below the level";
    if (const auto printed = parse_level(level_text(*level, units)))
      scene.levels = {static_cast<double>(*printed)};
  }
  scene.overview.sum_stages(scene.levels);
  return scene;
}

WaterScene flood_scene(Site site, std::optional<long double> level, std::vector<double> levels) {
  constexpr std::size_t kMostLevelsOnPage = 2000;
  const Theme theme = level ? Theme::flooded : Theme::arrival;
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  if (level) {
    levels = {static_cast<double>(*level)};
  } else if (!levels.empty()) {
    level = parse_level(level_text(levels.back()));
  }
  const auto stored =
      level ? std::optional(stored_level(*level, site.type, site.units)) : std::nullopt;
  WaterScene scene{theme, Overview(std::move(site), stored), arrival_caption, {mark_wet}};
  scene.levels = std::move(levels);
  if (level) {
    scene.caption = [printed = number_text(*level)](const WaterScene& flooded) {
      return flooded_caption(flooded.overview, printed);
    };
  } else {
    scene.water.mark = [](const Overview::Label& cell) {
      return cell.is_wet() ? mark_rise(cell) : ' ' + cell.ground + '*';
    };
  }
  std::vector<double> stops;
  for (const std::size_t i : spaced_indices(scene.levels.size(), kMostLevelsOnPage))
    stops.push_back(scene.levels[i]);
  scene.overview.sum_stages(stops);
  return scene;
}

void add_stage_lines(WaterScene& scene, const study::StageTable& table, bool has_sea) {
  scene.caption = [&table, has_sea, usual = scene.caption](const WaterScene& shown) {
    Caption caption = usual(shown);
    caption.sentences.insert(0, stage_lines(table, has_sea, shown.overview.site()));
    return caption;
  };
}

WaterScene fill_scene(Site site) {
  return {Theme::ponds, Overview(std::move(site)), filled_caption, {mark_rise}};
}

WaterScene hollows_scene(Site site) {
  return {Theme::hollows, Overview(std::move(site)), hollows_caption, {mark_rise}};
}

WaterScene rain_scene(Site site) {
  return {Theme::ponds, Overview(std::move(site)), rain_caption, {mark_rise}};
}

WaterScene drain_scene(Site site) {
  return {Theme::drainage, Overview(std::move(site)), drainage_caption, {mark_wet}};
}

}  // namespace quintet::notation
