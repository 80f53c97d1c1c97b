#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/text/overlay.hpp"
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
  std::string note{};  ///< A phrase for the line under a picture's heading.
};

/// What a map is of.
enum class Theme {
  lakes,     ///< Two lakes that meet.
  flooded,   ///< Water that stands at one level.
  arrival,   ///< The level at which water arrives.
  ponds,     ///< Water at many levels, as after filling or rain.
  hollows,   ///< Ponds that are listed one by one.
  drainage,  ///< Streams and watersheds.
};

/// How an explanation's grid shows water.
struct WaterStyle {
  /// A cell with data between two marks, such as " 7~".
  std::function<std::string(const Overview::Label&)> mark;
  std::string wet_meaning = "under water";  ///< What the key says of the mark "~".
};

/// A gauge, and all that drains through it.
struct ShownGauge {
  terrain::Cell cell;
  std::uint64_t cells = 0;
  double area = 0;
};

/// All the cells that drain to one outlet.
struct ShownBasin {
  std::uint64_t cells = 0;
  double area = 0;
};

struct ShownHollow {
  double level = 0;
  double max_depth = 0;
  std::uint64_t cells = 0;
  double area = 0;
  double volume = 0;
  terrain::Cell pour{};
  double catchment_area = 0;
};

/// A result as `--explain` and `--picture` show it. Each command makes its own scene, and the code
/// that explains and draws scenes knows no command.
struct WaterScene {
  /// Takes the points, `edge` and `nodata` of sources, sinks or an end. Masks go to the overlay.
  void add_sources(const terrain::Sources& sources);

  /// Whether water rises from sources, as opposed to leaving by outlets.
  [[nodiscard]] bool is_flood() const { return theme == Theme::flooded || theme == Theme::arrival; }

  Theme theme;
  Overview overview;
  /// It is called once the overview has seen the whole grid.
  std::function<Caption(const WaterScene&)> caption;
  WaterStyle water;
  std::vector<terrain::Cell> points{};  ///< The sources or sinks, or the start and the end.
  std::vector<double> levels{};         ///< Those that the user asked for, from low to high.
  Overlay overlay{overview.sampling()};
  bool no_data_is_sea = false;
  bool edge_is_source = false;
  std::optional<terrain::Crossing> crossing{};
  std::optional<terrain::Cell> spill{};
  std::vector<ShownGauge> gauges{};    ///< In the order of the overlay's regions.
  std::vector<ShownHollow> hollows{};  ///< Likewise, and the largest volume first.
  std::vector<ShownBasin> basins{};    ///< Likewise, but only for a page.
  /// ESRI's code for every cell of a drained grid that is small enough to show its numbers.
  std::vector<std::uint8_t> directions{};
};

/// Up to `most` of the indices below `count`, evenly spaced and ending with the last.
std::vector<std::size_t> spaced_indices(std::size_t count, std::size_t most);

/// Marks a wet cell with "~".
std::string mark_wet(const Overview::Label& label);

/// Marks a cell that lies below its level as "height>level".
std::string mark_rise(const Overview::Label& label);

/// The level in a picture's title, with its unit: `printed`, unless that is too long for one.
std::string title_level(const std::string& printed, const Overview& overview);

/// Such as "3 of 8 cells", out of those with data.
std::string share_of_cells(std::uint64_t count, const Overview& overview);

/// `caption` with the greatest depth, its place and the sum of depths, if any water is deep.
Caption with_depths(Caption caption, const Overview& overview);

}  // namespace quintet::notation
