#pragma once

#include <gdal.h>

#include <cstdint>
#include <memory>
#include <string>

#include "quintet/control.hpp"
#include "terrain/gis/gdal/predictor.hpp"
#include "terrain/gis/gdal/tiff_file.hpp"

namespace quintet::raster::gdal {

/// Reads the stored cells of a Deflate GeoTIFF with one band, the commonest form of a large raster,
/// straight into the caller's memory. GDAL takes about twice as long, mostly to undo the predictor.
class InflatingReader {
 public:
  /// Null unless `band` is of such a file.
  static std::unique_ptr<InflatingReader> of(GDALRasterBandH band);

  /// False if a block is missing or damaged. GDAL then knows what to make of it.
  [[nodiscard]] bool read(const Window& window, void* cells, const Control& control) const;

 private:
  struct Worker;

  [[nodiscard]] bool inflate(const Window& block, Worker& worker) const;

  std::string complaint_;
  TiffFile file_;
  const std::uint64_t* offsets_ = nullptr;
  const std::uint64_t* sizes_ = nullptr;
  Shape shape_;
  Shape block_;
  bool tiled_ = false;
  std::size_t cell_bytes_ = 0;
  Predictor predictor_ = Predictor::none;
};

}  // namespace quintet::raster::gdal
