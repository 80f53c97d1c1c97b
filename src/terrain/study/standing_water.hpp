#pragma once

// What a question about hollows or rain needs around the engine: units, filters and the table.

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

/// It lets a hollow pass whose printed size is just the least one.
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

  /// In real units.
  [[nodiscard]] double level_of(const terrain::Hollow& hollow) const;

  [[nodiscard]] std::size_t size() const { return hollows.table().size(); }

  terrain::Hollows hollows;
  Placement placement;
  notation::Units units;
  double height_unit;  ///< As in `GroundSizes`.
};

/// Rain of one depth. It warns of a bare number that no storm brings in metres. Throws: InputError.
terrain::Rainfall even_rain(std::string_view given, const GroundSizes& ground,
                            const Control& control);

/// Rain whose depths are `cells`, in `declared_unit` or else in metres. It warns likewise.
terrain::Rainfall mapped_rain(const terrain::GridView& cells, notation::Units units,
                              std::string_view declared_unit, const GroundSizes& ground,
                              const Control& control);

/// `terrain::rain`, with the volumes in m³.
terrain::WaterBalance settle_rain(const terrain::GridView& grid, const terrain::Rainfall& rainfall,
                                  void* depths, const terrain::RunoffRules& rules,
                                  const GroundSizes& ground, std::uint64_t memory,
                                  const Control& control);

}  // namespace quintet::study
