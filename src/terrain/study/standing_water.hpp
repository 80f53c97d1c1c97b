#pragma once

// What a question about hollows or rain needs around the engine: units, filters and the table.

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "quintet/terrain/hollows.hpp"
#include "terrain/study/features.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

/// Under these rules depths are in the grid's real unit of height. `ground` must outlive them.
terrain::RunoffRules runoff_rules(const GroundSizes& ground, notation::Units units,
                                  terrain::Outlets outlets, terrain::Neighbors neighbors,
                                  terrain::Sources sinks);

/// Reads a length that is not in cells, and returns it in metres. Throws: InputError.
double read_depth(std::string_view text);

/// The least depth in metres, area, and volume in m³ of a hollow that is listed.
struct LeastHollow {
  double depth = 0;
  Extent area{};
  double volume = 0;
};

/// The value of an option as the user wrote it, with the front end's name for that option.
struct GivenSize {
  std::string_view option;
  std::string_view text;
};

/// Throws: InputError, which begins with the name of the option at fault.
LeastHollow read_least_hollow(GivenSize depth, GivenSize area, GivenSize volume);

/// The limits are lowered by a rounding error, so that a hollow which the table shows as 0.2 deep
/// passes a least depth of 0.2.
terrain::HollowFilter hollow_filter(const LeastHollow& least, const GroundSizes& ground,
                                    terrain::CellType type);

void warn_if_none_listed(const terrain::Hollows& found, const LeastHollow& least,
                         const Control& control);

/// The centre of a cell in the grid's own coordinates, or without any, in columns and rows.
Point pour_position(const Placement& placement, terrain::Cell cell);

/// The rows of the table of hollows.
struct HollowRows {
  static std::vector<Column> columns();

  /// The row of the hollow with this id, which counts from 1.
  [[nodiscard]] std::vector<Value> values(std::size_t id) const;

  /// The level in real units, with no more digits than the grid's cells have.
  [[nodiscard]] double level_of(const terrain::Hollow& hollow) const;

  [[nodiscard]] std::size_t size() const { return hollows.table().size(); }

  /// Gives `take` the id of each cell's hollow, or 0, a window at a time.
  using TakeIds = std::function<void(const terrain::Window&, std::span<const std::uint32_t>)>;
  void for_each_window(const TakeIds& take, const Control& control) const;

  terrain::Hollows hollows;
  Placement placement;
  notation::Units units;
  double height_unit;  ///< As in `GroundSizes`.
};

/// The units that a user may choose for a raster of rain.
inline constexpr std::array<std::string_view, 4> kRainUnitNames = {"m", "cm", "mm", "in"};

/// Rain of one depth. A bare number is in metres, and earns a warning if no storm brings so much.
/// Throws: InputError.
terrain::Rainfall even_rain(std::string_view given, const GroundSizes& ground,
                            const Control& control);

/// Rain whose depths are `cells`, in the unit `unit_name`. If that is empty or unknown they are in
/// metres, with a warning where this looks wrong. `option` is the front end's way to name a unit.
terrain::Rainfall mapped_rain(const terrain::GridView& cells, notation::Units units,
                              std::string_view unit_name, std::string_view option,
                              const GroundSizes& ground, const Control& control);

/// `terrain::rain`, with the volumes in m³.
terrain::WaterBalance settle_rain(const terrain::GridView& grid, const terrain::Rainfall& rainfall,
                                  void* depths, const terrain::RunoffRules& rules,
                                  const GroundSizes& ground, std::uint64_t memory,
                                  const Control& control);

}  // namespace quintet::study
