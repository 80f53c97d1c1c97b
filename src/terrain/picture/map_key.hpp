#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/picture/request.hpp"
#include "terrain/picture/linework.hpp"

namespace quintet::picture {

/// A bar of colours with numbers under it.
struct KeyBar {
  std::string label;
  std::vector<Rgb> colors;
  std::vector<Tick> ticks;  ///< At shares of the bar's length.
  bool has_classes = false;
  double width = 250;
};

/// A patch of colour, unless it has a line's width or a symbol.
struct KeySign {
  std::string label;
  Rgb color;
  double line_width = 0;
  std::optional<Symbol> symbol{};
};

/// What a map's colours and signs mean. It lists only what the map shows.
struct MapKey {
  MapKey(const Relief& relief, const Linework& linework);

  std::vector<KeyBar> bars;
  std::vector<KeySign> signs;
};

/// The scene's title, and under it the grid's size and whatever the map leaves out.
Heading map_heading(const notation::WaterScene& scene, const MapFrame& frame,
                    const Linework& linework);

/// Whether a numbered cell under water shows its level as well as its height, since levels differ.
bool shows_two_numbers(const notation::WaterScene& scene);

/// `name` with the unit of heights, such as "water depth, m".
std::string with_height_unit(std::string name, const notation::Site& site);

}  // namespace quintet::picture
