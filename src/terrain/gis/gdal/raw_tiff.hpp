#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "terrain/gis/gdal/tiff_file.hpp"

namespace quintet::raster::gdal {

/// One image of a TIFF file that GDAL has made with all its tags and no blocks. GDAL cannot take a
/// block that is already compressed, so libtiff adds them. Each call that fails throws IoError.
class RawTiff {
 public:
  /// `image` counts from 0. `shown_name` is what messages call the file.
  RawTiff(const std::string& path, unsigned image, std::string shown_name);

  /// Each adds a tile or strip, by its number in reading order. The second compresses it first.
  void add_compressed(std::uint64_t block, std::span<std::uint8_t> bytes);
  void add_plain(std::uint64_t block, std::span<std::uint8_t> bytes);

  /// Has the system begin to move what was added to the disk, and does not wait for it.
  void start_saving();

  /// Records where the blocks lie.
  void finish();

 private:
  void require(bool succeeded) const;

  std::string shown_name_;
  std::string complaint_;
  TiffFile file_;
};

}  // namespace quintet::raster::gdal
