#pragma once

// Where water stands: the hollows of a grid, and the lakes that rain leaves in them.
//
// Each function throws InputError if the rules do not suit the grid or a hollow is infinitely deep,
// and Cancelled when its `Control` asks it to stop.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "quintet/terrain/depths.hpp"
#include "quintet/terrain/drain.hpp"
#include "quintet/terrain/stream.hpp"

namespace quintet::terrain {

/// How water moves on a grid, and how it is measured. A volume is an area times a depth.
struct RunoffRules {
  Outlets outlets = Outlets::nodata;
  Neighbors neighbors = Neighbors::eight;
  Sources sinks{};  ///< More outlets.
  std::span<const CellSize> sizes{};
  std::span<const double> areas{};  ///< A list like `sizes`. If it is empty, they give the areas.
  double scale = 1;                 ///< A depth is this many times the difference of two heights.
};

/// A connected set of cells that `fill` raises.
struct Hollow {
  Height level;
  double max_depth = 0;
  std::uint64_t cells = 0;
  double area = 0;
  double volume = 0;
  Cell pour;  ///< The first cell outside it on `drain`'s way. Its height is `level`.
  /// The area that drains to it before any other listed hollow, its own included.
  double catchment_area = 0;
  std::uint32_t downstream = 0;  ///< The id of the next listed hollow on that way, or 0.
  bool operator==(const Hollow&) const = default;
};

/// A hollow is listed if it has at least each of these.
struct HollowFilter {
  double max_depth = 0;
  std::uint64_t cells = 0;
  double area = 0;
  double volume = 0;
};

/// The listed hollows of a grid, and their cells.
class Hollows {
 public:
  struct Footprints;  ///< Only `hollows` makes these.
  Hollows(std::vector<Hollow> table, std::shared_ptr<const Footprints> footprints)
      : table_(std::move(table)), footprints_(std::move(footprints)) {}

  /// The largest volume comes first, and a tie goes to the hollow that starts first in reading
  /// order. A hollow's id is its place here, counted from 1.
  [[nodiscard]] const std::vector<Hollow>& table() const { return table_; }

  /// Stores the id of the hollow at each cell of `window`, or 0, with no gaps between rows.
  /// Throws: InputError if `window` reaches outside the grid, or `ids` has another size.
  /// Cost: O(cells of the 256 x 256 tiles that it touches).
  void label(const Window& window, std::span<std::uint32_t> ids) const;

 private:
  std::vector<Hollow> table_;
  std::shared_ptr<const Footprints> footprints_;
};

/// Lists the hollows that pass `filter`.
/// Throws: LimitError past 2^31 hollows.
/// Cost: as `drain`, and about 250 bytes for each listed hollow.
Hollows hollows(const GridView& grid, const RunoffRules& rules = {},
                const HollowFilter& filter = {}, const Control& control = {});

/// The same for a grid that is read a window at a time, within `memory` bytes. Where
/// `grid.read_sources` is given, it takes the place of `rules.sinks.mask`.
/// Throws: LimitError if `memory` is too small for the grid, or for the hollows that are listed.
/// Cost: O(cells) time, and the passes of `drain`.
Hollows hollows(const GridReader& grid, std::uint64_t memory, const RunoffRules& rules = {},
                const HollowFilter& filter = {}, const Control& control = {});

/// The depth of rain on a cell is `depth`, plus `scale` times its value in `grid` if that is given.
/// None falls where `grid` has no data.
struct Rainfall {
  double depth = 0;
  std::optional<GridView> grid{};
  double scale = 1;
};

/// Volumes of water. What falls is held or lost.
struct WaterBalance {
  double fallen = 0;  ///< On the cells with data.
  double held = 0;
  double lost = 0;  ///< At the outlets, and in regions that have none, which `fill` leaves dry.
};

/// Stores the depth of standing water on each cell, or NaN, as `depth_type` with no gaps between
/// rows, once the rain has run downhill, filled hollows, spilled and merged.
///
/// Water takes the steepest step down the ground, with `drain`'s order for ties, and crosses level
/// ground to its nearest way down. It leaves at the first outlet that it meets. A full lake spills
/// over its lowest pass; of equal ones, over the first in reading order.
/// Throws: InputError if rain is negative or infinite, its grid has another shape, or `depths` is
/// null, misaligned or overlaps a grid. LimitError if the grid has 2^31 cells, or the work would
/// take more than `memory` bytes.
/// Cost: O(cells log pits) time. Memory for 12 bytes a cell, unless over one cell in six is a pit.
WaterBalance rain(const GridView& grid, const Rainfall& rainfall, void* depths,
                  const RunoffRules& rules = {}, std::uint64_t memory = UINT64_MAX,
                  const Control& control = {});

}  // namespace quintet::terrain
