#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "terrain/gis/cells.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {

/// Whether `dataset` is an ESRI or GRASS ASCII grid.
bool is_ascii_grid(GDALDatasetH dataset);

/// Says what is wrong with the header of a file that GDAL would not open, if it is an ASCII grid.
/// Throws: InputError for a value that is no number. LimitError past kMaxCells.
void check_ascii_header(const std::string& name);

/// What a header says of the cells.
struct AsciiHeader {
  std::optional<Number> nodata;
  std::string null_word;  ///< GRASS lets any word stand for no data.
  double multiplier = 1;
};

/// Reads the cells of an ASCII grid whose header GDAL has read. GDAL itself narrows them to float32
/// and takes a bad or missing token for 0.
class AsciiGrid {
 public:
  /// Checks every token.
  /// Throws: InputError for a token that is no number, or too few or too many of them. IoError.
  explicit AsciiGrid(GDALDatasetH dataset);

  /// For a mosaic's part, whose cells GDAL reads by itself.
  /// Throws: InputError if it would misread them.
  void require_gdal_reads_it() const;

  /// int32 or int64 if every token is such a number, and float64 otherwise.
  [[nodiscard]] CellType type() const { return type_; }
  [[nodiscard]] const AsciiHeader& header() const { return header_; }

  void read(const Window& window, void* cells);

 private:
  /// A window is read from the nearest noted offset, so that no token is parsed many times over.
  static constexpr std::size_t kCellsPerOffset = 1024;

  std::string name_;
  File file_;
  std::size_t columns_;
  CellType type_ = CellType::int32;
  AsciiHeader header_;
  std::vector<std::uint64_t> offsets_;  ///< Where every kCellsPerOffset-th cell begins in the file.
};

}  // namespace quintet::raster::gdal
