#pragma once

#include <string_view>

#include "terrain/command/sources.hpp"

namespace quintet::cli {

/// One end of a swim: a cell, or all the cells of some other source.
class SwimEnd {
 public:
  /// `option` gave it. `grid` must outlive this.
  /// Throws: InputError if it names no cell with data, and all that `PlacedSources` throws.
  SwimEnd(const Grid& grid, const notation::GivenSource& given, std::string_view option,
          terrain::Neighbors neighbors, const MemoryBound& memory, const Control& control);
  SwimEnd(const SwimEnd&) = delete;
  SwimEnd& operator=(const SwimEnd&) = delete;

  [[nodiscard]] const PlacedSources& sources() const { return sources_; }
  [[nodiscard]] bool is_point() const { return sources_.are_points(); }

  /// The point, or else one of its cells that has data.
  [[nodiscard]] terrain::Cell cell() const { return cell_; }
  [[nodiscard]] terrain::MarkCells marks() const;

 private:
  PlacedSources sources_;
  terrain::MarkCells marks_;  ///< Empty for a point.
  terrain::Cell cell_;
};

}  // namespace quintet::cli
