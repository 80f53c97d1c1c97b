#pragma once

#include <exception>
#include <optional>
#include <string>

#include "terrain/command/appearance.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/raster_source.hpp"

namespace quintet::cli {

/// Finds out whether a file is a table, a raster or an archive of either, and loads it.
class GridFile {
 public:
  GridFile(RasterSource source, const GridOptions& options, const Control& control);

  /// Throws: InputError, IoError, LimitError.
  Grid load();

 private:
  void look_at_head();
  const notation::Text& text();
  [[nodiscard]] RasterSource copied(std::string_view bytes) const;
  [[nodiscard]] bool says_xyz() const;

  // Each of these gives nothing if the file is not of its kind, and notes why.
  std::optional<Grid> as_table();
  std::optional<Grid> as_raster(const RasterSource& source);
  std::optional<Grid> as_decoded_raster();
  std::optional<Grid> as_archive();
  std::optional<Grid> ask_gdal();

  RasterSource source_;
  const GridOptions& options_;
  const Control& control_;
  std::string head_;
  Appearance appearance_ = Appearance::binary;
  std::optional<std::string> piped_bytes_;
  std::optional<notation::Text> text_;
  std::exception_ptr table_error_;
  std::exception_ptr raster_error_;
  bool seems_a_raster_ = false;  ///< Then `raster_error_` is the one that helps the user.
};

}  // namespace quintet::cli
