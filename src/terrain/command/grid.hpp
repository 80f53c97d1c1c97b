#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/command/json.hpp"
#include "common/command/operands.hpp"
#include "quintet/terrain/stream.hpp"
#include "terrain/command/raster_source.hpp"
#include "terrain/command/shape_file.hpp"
#include "terrain/gis/raster.hpp"
#include "terrain/gis/vector.hpp"
#include "terrain/study/cell_meaning.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/earthworks.hpp"
#include "terrain/study/levels.hpp"
#include "terrain/study/marker_search.hpp"
#include "terrain/text/grid.hpp"

namespace quintet::cli {

using study::kCellTypeNames;

/// Cells held in memory, row after row.
struct Cells {
  Cells(terrain::Shape shape, const terrain::Encoding& encoding, bool masked);

  [[nodiscard]] terrain::GridView view() const;

  /// Copies `part` in, with its top left cell at `origin`.
  void paste(terrain::Cell origin, const terrain::GridView& part);

  terrain::Shape shape;
  terrain::Encoding encoding;
  std::vector<std::uint64_t> words;  ///< So that cells of any type are aligned.
  std::vector<std::uint8_t> valid;   ///< Empty without a mask.
};

/// What the user says of a grid's ground, beyond its cells.
struct GroundOptions {
  std::string z_unit{};
  std::vector<study::GivenWall> walls{};
  std::vector<std::string> cuts{};
};

/// A GRID operand: text that has been read, or a raster that is read a window at a time.
class Grid {
 public:
  /// `options` are those that the cells were read with.
  Grid(notation::TextGrid text, Origin origin, const raster::ReadOptions& options = {});
  Grid(std::unique_ptr<raster::Reader> raster, RasterSource source,
       const raster::ReadOptions& options);

  [[nodiscard]] const raster::Layout& layout() const { return layout_; }
  [[nodiscard]] terrain::Shape shape() const { return layout_.shape; }
  [[nodiscard]] notation::Units units() const { return {layout_.scale, layout_.offset}; }

  /// Applies `options` to all that is read from now on. Walls and cuts may turn the layout's
  /// whole numbers into floating point. Call it once.
  /// Throws: InputError, IoError.
  void set_ground(const GroundOptions& options, const Control& control);

  /// Null without walls or cuts.
  [[nodiscard]] const terrain::Earthworks* earthworks() const {
    return earthworks_ ? &*earthworks_ : nullptr;
  }

  /// For reading shapes onto this grid, and writing them from it.
  [[nodiscard]] raster::Frame frame() const { return {shape(), raster(), title()}; }

  /// The metres in one unit of height. It warns if the raster declares a unit that is not known.
  [[nodiscard]] double height_unit(const Control& control) const;

  /// Null for text.
  [[nodiscard]] raster::Reader* raster() const { return raster_.get(); }

  /// What messages call it: "'dem.tif'", or "the grid".
  [[nodiscard]] std::string title() const;

  /// Every file that it is read from.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  /// For the engine. Once it has read every cell, it warns of a likely nodata value that nothing
  /// declares. This grid and `control` must outlive it.
  [[nodiscard]] terrain::GridReader reader(const Control& control) const;

  /// A reader that gives no such warning, for a look at some cells or a pass beside the engine's.
  [[nodiscard]] terrain::GridReader quiet_reader(const Control& control) const {
    return make_reader(control, false);
  }

  [[nodiscard]] Cells read(const terrain::Window& window, const Control& control = {}) const;

  /// The time that all reading of cells has taken, which is no part of solving.
  [[nodiscard]] double seconds_reading() const { return seconds_reading_; }

  /// Throws: InputError if no cell has data. Reads up to the first that has.
  void require_some_data(const Control& control) const;

  /// Whether it is a raster that came through a pipe, or has no file for another reason.
  [[nodiscard]] bool is_raster_without_file() const {
    return raster_ && (source_.piped || raster_files().empty());
  }

  /// What a JSON result's `input` says of it: `grid`, inline or as a file; and for a raster `band`,
  /// `dataset` where GDAL's name for it is not that file's, and `companions`, its other files.
  /// Inline cells are as stored, with `cell_type`, `scale` and `offset` where they do not tell all.
  /// `nodata`, `encoding`, `z_unit`, `wall` and `cut` follow, if the user gave them. Inline cells
  /// have their walls and cuts already.
  [[nodiscard]] Json::Members record() const;

 private:
  void read_cells(const terrain::Window& window, void* cells) const;
  void read_stored_cells(const terrain::Window& window, void* cells) const;
  void record_ground_options(Json::Members& members) const;
  void search_for_markers(const terrain::GridView& cells, const Control& control) const;
  [[nodiscard]] terrain::GridReader make_reader(const Control& control, bool searches) const;
  [[nodiscard]] std::vector<std::filesystem::path> raster_files() const;
  [[nodiscard]] Json::Members cells_record() const;
  [[nodiscard]] Json::Members files_record() const;

  std::optional<notation::TextGrid> text_;
  Origin origin_;
  RasterSource source_;  ///< It outlives `raster_`, which may be reading its copies.
  std::unique_ptr<raster::Reader> raster_;
  raster::ReadOptions options_;
  raster::Layout layout_;
  raster::Layout stored_ = layout_;  ///< The layout without walls and cuts.
  GroundOptions ground_;
  std::vector<ShapeFile> shape_files_;  ///< Those of the walls, and then of the cuts.
  std::optional<terrain::Earthworks> earthworks_;
  mutable double seconds_reading_ = 0;
  mutable terrain::UndeclaredMarkerSearch markers_;
  mutable std::uint64_t cells_searched_ = 0;
};

/// Levels as `level_text` and `grid_text` print them. JSON has no infinity, so that is a string.
Json levels_json(std::string text);

Json cell_json(terrain::Cell cell);

}  // namespace quintet::cli
