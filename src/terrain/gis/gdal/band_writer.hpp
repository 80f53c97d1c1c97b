#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "terrain/gis/gdal/block_writer.hpp"
#include "terrain/gis/gdal/formats.hpp"
#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// GDAL makes a GeoTIFF with no blocks, a `BlockWriter` fills it, and GDAL copies it if it is a
/// draft.
class BandWriter final : public Writer {
 public:
  explicit BandWriter(WriteRequest request);

  [[nodiscard]] WritingCost cost() const override { return cost_; }
  void write(const Window& window, const CellSource& source) override;
  void finish() override;

 private:
  void describe();
  void close_tiff();
  void copy_draft();
  void require_room() const;
  [[noreturn]] void fail() const;

  WriteRequest request_;
  Format format_;
  std::string tiff_path_;
  Dataset tiff_;
  GDALRasterBandH band_ = nullptr;
  std::mutex mutex_;
  std::unique_ptr<BlockWriter> blocks_;
  WritingCost cost_;
};

}  // namespace quintet::raster::gdal
