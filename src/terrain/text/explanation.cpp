#include "terrain/text/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kWidestGridLine = 120;

using PlaceOf = std::function<std::string(terrain::Cell)>;

std::string place_line(std::string_view role, terrain::Cell cell, const PlaceOf& map_place) {
  const std::string place = map_place(cell);
  return fmt::format("  {:<8} [{}, {}]{}{}\n", role, cell.row, cell.column,
                     place.empty() ? "" : "  ", place);
}

std::string share_of_cells(std::uint64_t count, const Overview& overview) {
  return fmt::format("{} of {}", with_commas(count), counted(overview.totals().with_data, "cell"));
}

std::string swim_sentences(const WaterScene& scene, const PlaceOf& map_place) {
  const Overview::Totals& totals = scene.overview.totals();
  std::string text;
  if (!scene.crossing) {
    text = fmt::format(
        "At any level, water from the start covers only {}.\n"
        "No data walls them off from the end.\n",
        share_of_cells(totals.wet, scene.overview));
  } else {
    const std::size_t length = scene.crossing->route.size();
    text = fmt::format("At level {} a route{} joins the ends; its highest cell is the pass.\n",
                       scene.level, length == 0 ? "" : " of " + counted(length, "cell"));
    text += totals.below_line == 0
                ? "Nothing lower will do, since the start itself stands at that level.\n"
                : fmt::format("Below it, water from the start covers {}, and not the end.\n",
                              share_of_cells(totals.below_line, scene.overview));
  }
  text += place_line("start", scene.points[0], map_place);
  if (scene.crossing) text += place_line("pass", scene.crossing->pass, map_place);
  return text + place_line("end", scene.points[1], map_place);
}

std::string surface_sentences(const WaterScene& scene, const PlaceOf& map_place) {
  const Overview& overview = scene.overview;
  const Overview::Totals& totals = overview.totals();
  std::string text;
  if (scene.kind == WaterScene::Kind::fill) {
    text = fmt::format("Filling raises {}, each to the lowest level at which it drains.\n",
                       share_of_cells(totals.held_back, overview));
  } else if (overview.line()) {
    text = fmt::format("At level {}, water covers {}.\nLow enough to flood, but cut off: {}.\n",
                       scene.level, share_of_cells(totals.wet, overview),
                       counted(totals.sheltered, "cell"));
  } else {
    text = fmt::format(
        "Water reaches {}, each along its lowest route from a source.\n"
        "Sheltered until the water is above their own height: {}.\n",
        share_of_cells(totals.wet, overview), counted(totals.held_back, "cell"));
  }
  if (totals.deepest <= 0) return text;
  return text +
         fmt::format("The greatest depth is {:.7g}, and the depths add up to {:.7g}.\n",
                     totals.deepest, totals.depth_sum) +
         place_line("deepest", totals.deepest_cell, map_place);
}

/// A cell between two marks, such as "(7)" or " 7~".
std::string marked_cell(const WaterScene& scene, terrain::Cell cell) {
  const auto& [ground, level] =
      scene.overview.labels()[cell.row * scene.overview.shape().columns + cell.column];
  if (ground.empty()) return " . ";
  if (scene.crossing && scene.crossing->pass == cell) return fmt::format("[{}]", ground);
  if (scene.crossing && std::ranges::count(scene.crossing->route, cell) > 0)
    return fmt::format("({})", ground);
  if (scene.kind == WaterScene::Kind::swim || scene.overview.line()) {
    return fmt::format(" {}{}", ground, level.empty() ? ' ' : '~');
  }
  if (level.empty())
    return fmt::format(" {}{}", ground, scene.kind == WaterScene::Kind::flood ? '*' : ' ');
  return level == ground ? fmt::format(" {} ", ground) : fmt::format(" {}>{} ", ground, level);
}

std::string marked_grid(const WaterScene& scene) {
  const terrain::Shape shape = scene.overview.shape();
  if (scene.overview.labels().empty()) return "";
  std::vector<std::string> cells;
  cells.reserve(shape.cells());
  for (std::uint64_t i = 0; i < shape.cells(); ++i) {
    cells.push_back(marked_cell(scene, {i / shape.columns, i % shape.columns}));
  }
  const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size() + 1;
  if (width * shape.columns > kWidestGridLine) return "";

  std::string text = "\n";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    text += fmt::format("{:>{}}", cells[i], width);
    if ((i + 1) % shape.columns == 0) text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  std::string key;
  for (const auto& [mark, meaning] : {std::pair{"(", "( ) route"},
                                      {"[", "[ ] pass"},
                                      {"~", "~ under water"},
                                      {">", "height>level"},
                                      {"*", "* never reached"},
                                      {" .", ". no data"}}) {
    if (text.find(mark) != std::string::npos) key += fmt::format("  {} ", meaning);
  }
  return key.empty() ? text : fmt::format("{}\n  {}\n", text, trim(key));
}

}  // namespace

std::string explain_water(const WaterScene& scene, const PlaceOf& map_place) {
  const bool swims = scene.kind == WaterScene::Kind::swim;
  return (swims ? swim_sentences : surface_sentences)(scene, map_place) + marked_grid(scene);
}

}  // namespace quintet::notation
