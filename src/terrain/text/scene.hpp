#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::notation {

/// A cell that an explanation lists, such as the pass.
struct Landmark {
  std::string role;
  terrain::Cell cell;
};

/// What is said about a result.
struct Caption {
  std::string title;      ///< The heading of a picture.
  std::string sentences;  ///< The start of an explanation, in whole lines.
  std::vector<Landmark> landmarks{};
};

/// How water is shown.
struct WaterStyle {
  std::string name;  ///< What the key calls the water's colours.
  /// The number that a cell's colour stands for, or NaN to draw the cell dry.
  std::function<double(const Overview::Sample&)> value;
  /// A cell with data in an explanation's grid, between two marks, such as " 7~".
  std::function<std::string(const Overview::Label&)> mark;
  bool is_depth = true;        ///< The colours then start at 0, and nearly hide the relief.
  bool labels_levels = false;  ///< A small picture then gives each level above its cell's height.
  std::string wet_meaning = "under water";  ///< What an explanation's key says of the mark "~".
};

/// A result as `--explain` and `--picture` show it. Each command makes its own scene, and the code
/// that explains and draws scenes knows no command.
struct WaterScene {
  Overview overview;
  /// It is called once the overview has seen the whole grid.
  std::function<Caption(const WaterScene&)> caption;
  WaterStyle water;
  std::vector<terrain::Cell> points{};  ///< A picture marks these,
  std::string points_name{};            ///< and its key calls them this.
  std::optional<terrain::Crossing> crossing{};
};

/// Water that stands at one `level`, which is in real units.
WaterStyle standing_water(double level);

/// Marks a cell that lies below its level as "height>level".
std::string mark_rise(const Overview::Label& label);

/// The level in a picture's title: `printed`, unless that is too long for one.
std::string title_level(const std::string& printed, const Overview& overview);

/// Such as "3 of 8 cells", out of those with data.
std::string share_of_cells(std::uint64_t count, const Overview& overview);

/// `caption` with the greatest depth, its place and the sum of depths, if any water is deep.
Caption with_depths(Caption caption, const Overview& overview);

}  // namespace quintet::notation
