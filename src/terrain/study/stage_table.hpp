#pragma once

// A flood's table of levels, areas and volumes, in the user's units.

#include <cmath>
#include <string_view>
#include <vector>

#include "quintet/terrain/stages.hpp"
#include "terrain/study/features.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

inline constexpr std::size_t kMostLevels = 100'000;

/// Reads `0.5,1,2` or `FIRST:LAST:STEP`. A range steps in exact decimals, and takes in LAST if a
/// step lands on it. The levels come back from the lowest up, each once.
/// Throws: InputError. LimitError past `kMostLevels`.
std::vector<long double> read_levels(std::string_view text);

/// Takes the result of `flood`, a window at a time and in any order.
class StageTable {
 public:
  /// `levels` are as `read_levels` gives them.
  StageTable(std::vector<long double> levels, terrain::Shape shape,
             const terrain::Encoding& encoding, notation::Units units, const GroundSizes& ground);

  static std::vector<Column> columns();

  /// The most bytes that a table of so many levels takes.
  static std::uint64_t bytes_for(std::size_t levels, const Control& control);

  /// As `terrain::StageCurve::add`. The sea is the cells of mask and polygon sources.
  void add(terrain::Cell origin, const terrain::GridView& heights, const terrain::GridView& levels,
           terrain::MaskView sea, const Control& control);

  /// These carry what was added to one table into another, as those of the curve do.
  [[nodiscard]] std::vector<std::byte> sums() const;
  void merge(std::span<const std::byte> sums);

  [[nodiscard]] const terrain::StageCurve& curve() const { return curve_; }
  [[nodiscard]] const std::vector<long double>& levels() const { return levels_; }

  /// One for each level, with volumes in m³ and depths in the grid's real unit of height.
  [[nodiscard]] std::vector<terrain::Stage> stages() const;

  /// The levels and their stages, as rows of `columns`.
  [[nodiscard]] Table table() const;

  /// Warns of levels that wet no cell, unless water reaches none at any level.
  void warn_of_dry_levels(const Control& control) const;

  /// Warns if a level is above that at which the water reaches the grid's edge. This is for a lake
  /// that rises from points, since a sea is at the edge from the start.
  void warn_of_edge(const Control& control) const;

 private:
  /// The lowest levels that were seen, times `upward_`. Each is NaN until there is one.
  struct Lowest {
    long double anywhere = NAN;  ///< Once it is under the first surface, it is not kept up.
    long double on_edge = NAN;
  };

  [[nodiscard]] std::string height_text(long double height) const;

  std::vector<long double> levels_;
  terrain::Shape shape_;
  terrain::CellType type_;
  notation::Units units_;
  double height_unit_;
  long double upward_;  ///< Stored cells times this are greater where they are higher.
  std::vector<long double> surfaces_;
  terrain::StageCurve curve_;
  Lowest lowest_;
};

}  // namespace quintet::study
