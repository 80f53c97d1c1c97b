#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"
#include "terrain/engine/seas.hpp"
#include "terrain/engine/stream_places.hpp"
#include "terrain/study/points.hpp"
#include "terrain/study/sources.hpp"

namespace quintet::cli {

/// The sources of a flood, the sinks of a fill or one end of a swim, placed on a grid.
class PlacedSources {
 public:
  /// `option` gave them. `grid` must outlive this.
  /// Throws: InputError if a point is off the grid or has no data, a mask is on another grid, or
  ///         shapes miss it. IoError, LimitError.
  PlacedSources(const Grid& grid, std::span<const notation::GivenSource> given,
                std::string_view option, terrain::Neighbors neighbors, const MemoryBound& memory,
                const Control& control);

  [[nodiscard]] bool empty() const { return plain_.cells.empty() && are_points(); }
  [[nodiscard]] bool are_points() const { return !plain_.edge && !plain_.nodata && !has_marks(); }

  /// The points, `edge` and `nodata`. The engine gets all others through `attach`.
  [[nodiscard]] const terrain::Sources& plain() const { return plain_; }
  [[nodiscard]] const std::vector<Grid>& masks() const { return masks_; }

  /// Sets `reader.read_sources`, if there is any source that `plain` leaves out.
  void attach(terrain::GridReader& reader) const;

  /// All of them, for a grid in memory. The mask is kept in `bytes`.
  [[nodiscard]] terrain::Sources whole(std::vector<std::uint8_t>& bytes) const;

  /// Marks all of them, and the no data that they rise from. `nodata` costs a pass over the grid.
  [[nodiscard]] terrain::MarkCells marks(const MemoryBound& memory, const Control& control) const;

  /// Each stores a byte for every cell of `window`. `read_marks` sets those of all sources that
  /// `plain` leaves out, and `read_sea` those of masks and polygons alone.
  void read_marks(const terrain::Window& window, std::uint8_t* cells) const;
  void read_sea(const terrain::Window& window, std::uint8_t* cells) const;
  [[nodiscard]] bool has_marks() const { return !masks_.empty() || !shapes_.empty() || seas_; }
  [[nodiscard]] bool has_sea() const;

  /// These set the bytes of the other two kinds of marks, and leave the rest.
  void mark_lines_and_points(const terrain::Window& window, std::uint8_t* cells) const;
  void mark_seas_of_no_data(const terrain::Window& window, std::uint8_t* cells) const;

  /// Every file that they are read from.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] double seconds_reading() const;

  /// Each source as `[row, column]`, "edge", "nodata", `{"nodata": [row, column]}`, or the record
  /// of its mask or its vector file.
  [[nodiscard]] std::vector<Json> records() const;
  [[nodiscard]] Json record() const { return Json::array(records()); }

 private:
  struct Shapes {
    ShapeFile file;
    study::ShapeCells cells;
  };

  void add_shapes(const std::string& name, const Control& control);

  const Grid& grid_;
  terrain::Neighbors neighbors_;
  terrain::Sources plain_;
  std::vector<Grid> masks_;
  std::vector<Shapes> shapes_;
  std::vector<terrain::Cell> sea_cells_;
  std::optional<terrain::Seas> seas_;  ///< Those that hold `sea_cells_`.
};

}  // namespace quintet::cli
