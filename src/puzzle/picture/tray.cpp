#include "puzzle/picture/tray.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "puzzle/text/moves.hpp"

namespace quintet::picture {
namespace {

struct DistanceBand {
  int least;
  std::string_view color;
  std::string_view label;
};

constexpr std::array<DistanceBand, 5> kDistanceBands{{{0, color::kSky, "in place"},
                                                      {1, color::kYellow, "1–3 steps away"},
                                                      {4, color::kOrange, "4–11"},
                                                      {12, color::kVermilion, "12–39"},
                                                      {40, "#6b2400", "40 or more"}}};

/// The band of each square of `block` × `block` cells, by rows, from its tiles' mean distance.
std::vector<std::vector<int>> banded_blocks(const std::vector<int>& tiles,
                                            const puzzle::Board& goal, int block) {
  const std::vector<int> homes = notation::tile_cells(goal);
  const int columns = goal.columns();
  std::vector<std::vector<int>> bands;
  for (int top = 0; top < goal.rows(); top += block) {
    bands.emplace_back();
    for (int left = 0; left < columns; left += block) {
      int sum = 0;
      int count = 0;
      for (int row = top; row < std::min(top + block, goal.rows()); ++row) {
        for (int column = left; column < std::min(left + block, columns); ++column, ++count) {
          const int home = homes[tiles[row * columns + column]];
          sum += std::abs(home / columns - row) + std::abs(home % columns - column);
        }
      }
      const int mean = (sum + count - 1) / count;  // Rounded up, so that one stray tile shows.
      const auto* above = std::ranges::upper_bound(kDistanceBands, mean, {}, &DistanceBand::least);
      bands.back().push_back(static_cast<int>(above - kDistanceBands.begin()) - 1);
    }
  }
  return bands;
}

void draw_bands(Svg& svg, const std::vector<std::vector<int>>& bands) {
  std::array<std::string, kDistanceBands.size()> paths;
  for (std::size_t y = 0; y < bands.size(); ++y) {
    for (std::size_t x = 0, end = 0; x < bands[y].size(); x = end) {
      while (end < bands[y].size() && bands[y][end] == bands[y][x]) ++end;
      paths[bands[y][x]] += fmt::format("M{} {}.5h{}", x, y, end - x);
    }
  }
  for (std::size_t band = 0; band < paths.size(); ++band) {
    if (paths[band].empty()) continue;
    svg.add("path", {{"d", paths[band]}, {"stroke", kDistanceBands[band].color}});
  }
}

std::string tile_id(int tile) { return fmt::format("tile{}", tile); }

}  // namespace

Tray::Tray(const puzzle::Board& goal, double room, bool shows_tiles)
    : goal_(goal),
      shows_tiles_(shows_tiles),
      side_(std::min(80.0, room / (std::max(goal.rows(), goal.columns()) + 0.17))),
      rim_(shows_tiles ? side_ / 12 : 0) {}

std::string_view Tray::fill(int tile, int cell) const {
  return goal_.tiles()[cell] == tile ? color::kSky : color::kOrange;
}

std::pair<double, double> Tray::corner(int cell) const {
  const auto [row, column] = std::div(cell, goal_.columns());
  return {rim_ + column * side_, rim_ + row * side_};
}

void Tray::draw_frame(Svg& svg) const {
  svg.add("rect",
          {{"width", width()}, {"height", height()}, {"rx", 2 * rim_}, {"fill", color::kMuted}});
}

void Tray::draw_tile(Svg& svg, int tile, bool is_outlined) const {
  const double gap = rim_ / 2;
  const double font = side_ * (goal_.cells() > 100 ? 0.42 : 0.52);
  svg.add("rect", {{"x", gap},
                   {"y", gap},
                   {"width", side_ - 2 * gap},
                   {"height", side_ - 2 * gap},
                   {"rx", rim_},
                   {"stroke", is_outlined ? color::kInk : "none"},
                   {"stroke-width", 2.5}});
  svg.text(side_ / 2, side_ / 2 + 0.36 * font, std::to_string(tile),
           {{"fill", color::kInk},
            {"font-size", font},
            {"font-weight", "600"},
            {"text-anchor", "middle"}});
}

void Tray::draw(Svg& svg, const std::vector<int>& tiles, int moved) const {
  if (!shows_tiles_) return draw_distances(svg, tiles);
  draw_frame(svg);
  for (int cell = 0; cell < goal_.cells(); ++cell) {
    if (tiles[cell] == 0) continue;
    const auto [x, y] = corner(cell);
    svg.open("g", {{"transform", translation(x, y)}, {"fill", fill(tiles[cell], cell)}});
    draw_tile(svg, tiles[cell], tiles[cell] == moved);
    svg.close();
  }
}

void Tray::draw_loose_tiles(Svg& svg) const {
  draw_frame(svg);
  for (int tile = 1; tile < goal_.cells(); ++tile) {
    svg.open("g", {{"id", tile_id(tile)}});
    draw_tile(svg, tile, false);
    svg.close();
  }
}

void Tray::place(int tile, int cell, std::vector<Change>& changes) const {
  const auto [x, y] = corner(cell);
  changes.push_back(move_to(tile_id(tile), x, y));
  changes.push_back({tile_id(tile), "fill", std::string(fill(tile, cell))});
}

void Tray::draw_distances(Svg& svg, const std::vector<int>& tiles) const {
  constexpr int kMostBlocksAlong = 50;
  const int block = (std::max(goal_.rows(), goal_.columns()) - 1) / kMostBlocksAlong + 1;
  svg.open("g", {{"transform", fmt::format("scale({})", number(side_ * block))},
                 {"shape-rendering", "crispEdges"}});
  draw_bands(svg, banded_blocks(tiles, goal_, block));
  svg.close();
}

std::vector<LegendEntry> Tray::legend() const {
  if (shows_tiles_) return {{color::kOrange, "out of place"}, {color::kSky, "in place"}};
  std::vector<LegendEntry> entries;
  entries.reserve(kDistanceBands.size());
  for (const auto& band : kDistanceBands) entries.push_back({band.color, std::string(band.label)});
  return entries;
}

}  // namespace quintet::picture
