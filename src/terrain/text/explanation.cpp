#include "terrain/text/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kWidestGridLine = 120;

/// A cell between two marks, such as "(7)" or " 7~".
std::string marked_cell(const WaterScene& scene, terrain::Cell cell) {
  const Overview::Label& label =
      scene.overview.labels()[cell.row * scene.overview.shape().columns + cell.column];
  const std::string& ground = label.ground;
  std::string plain = ground.empty() ? " . " : scene.water.mark(label);
  if (!scene.crossing) return plain;
  // A cell of the route may need a third mark, so every cell leaves room for one.
  if (scene.crossing->pass == cell) return fmt::format("[{}] ", ground);
  if (scene.spill == cell) return fmt::format("{{{}}} ", ground);
  if (std::ranges::count(scene.crossing->route, cell) == 0) return plain + ' ';
  return fmt::format("({}){}", ground, label.reached_below ? '~' : ' ');
}

std::string marked_grid(const WaterScene& scene) {
  const terrain::Shape shape = scene.overview.shape();
  if (scene.overview.labels().empty() || scene.theme == Theme::drainage) return "";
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
  for (const auto& [mark, meaning] : {std::pair<std::string_view, std::string>{"(", "( ) route"},
                                      {"[", "[ ] pass"},
                                      {"{", "{ } spill"},
                                      {"~", "~ " + scene.water.wet_meaning},
                                      {">", "height>level"},
                                      {"*", "* never reached"},
                                      {" .", ". no data"}}) {
    if (text.find(mark) != std::string::npos) key += fmt::format("  {} ", meaning);
  }
  return key.empty() ? text : fmt::format("{}\n  {}\n", text, trim(key));
}

}  // namespace

std::string explain_water(const WaterScene& scene) {
  const Caption caption = scene.caption(scene);
  std::string text = caption.sentences;
  for (const auto& [role, cell] : caption.landmarks) {
    const std::string place = scene.overview.site().place_text(cell);
    text += fmt::format("  {:<8} [{}, {}]{}{}\n", role, cell.row, cell.column,
                        place.empty() ? "" : "  ", place);
  }
  return text + marked_grid(scene);
}

}  // namespace quintet::notation
