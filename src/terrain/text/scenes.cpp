#include "terrain/text/scenes.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::string_view kSwimObservation =
    "Only a route's highest cell matters, so let water rise from the start until it meets the "
    "end.\n";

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
  return {"The ends join at level " + title_level(level, overview),
          text,
          {{"start", scene.points[0]}, {"pass", scene.crossing->pass}, {"end", scene.points[1]}}};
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
                   counted(totals.wet, "cell")),
       fmt::format("At level {}, water covers {}.\nLow enough to flood, but cut off: {}.\n", level,
                   share_of_cells(totals.wet, overview), counted(totals.cut_off, "cell"))},
      overview);
}

Caption filled_caption(const WaterScene& scene) {
  const std::uint64_t raised = scene.overview.totals().raised;
  return with_depths(
      {"Filling raises " + counted(raised, "cell"),
       fmt::format("Filling raises {}, each to the lowest level at which it drains.\n",
                   share_of_cells(raised, scene.overview))},
      scene.overview);
}

}  // namespace

WaterScene swim_scene(terrain::Shape shape, Units units, terrain::Pair ends,
                      const std::optional<terrain::Height>& level) {
  Overview overview(shape, units, level ? std::optional(widened(*level)) : std::nullopt);
  WaterStyle water = standing_water(overview.water_level().value_or(0));
  if (level) {
    // These cells prove that no lower level will do, which those wet at the level itself do not.
    water.mark = [](const Overview::Label& cell) {
      return ' ' + cell.ground + (cell.reached_below ? '~' : ' ');
    };
    water.wet_meaning = "reached below the level";
  } else {
    water.name = "";
    water.value = [](const Overview::Sample& cell) { return cell.is_wet() ? 0 : NAN; };
  }
  return {std::move(overview),
          level ? crossing_caption : unreachable_caption,
          std::move(water),
          {ends.from, ends.to},
          "ends"};
}

WaterScene flood_scene(terrain::Shape shape, terrain::CellType type, Units units,
                       std::vector<terrain::Cell> sources, std::optional<long double> level) {
  if (!level) {
    const auto mark = [](const Overview::Label& cell) {
      return cell.is_wet() ? mark_rise(cell) : ' ' + cell.ground + '*';
    };
    return {{shape, units, std::nullopt},
            arrival_caption,
            {"reached at level", &Overview::Sample::level, mark, false, true},
            std::move(sources),
            "source"};
  }
  Overview overview(shape, units, stored_level(*level, type, units));
  WaterStyle water = standing_water(*overview.water_level());
  const auto caption = [printed = number_text(*level)](const WaterScene& scene) {
    return flooded_caption(scene.overview, printed);
  };
  return {std::move(overview), caption, std::move(water), std::move(sources), "source"};
}

WaterScene fill_scene(terrain::Shape shape, Units units) {
  const auto rise = [](const Overview::Sample& cell) {
    return cell.level > cell.ground ? cell.level - cell.ground : NAN;
  };
  return {{shape, units, std::nullopt},
          filled_caption,
          {.name = "water depth", .value = rise, .mark = mark_rise, .labels_levels = true}};
}

}  // namespace quintet::notation
