#pragma once

#include <string>

#include "terrain/gis/gdal/formats.hpp"
#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

class BandWriter final : public Writer {
 public:
  explicit BandWriter(WriteRequest request);

  void write(const Window& window, const terrain::GridView& cells) override;
  void finish() override;

 private:
  void describe();
  void write_band(GDALRasterBandH band, const Window& window, void* cells, GDALDataType type);
  void copy_draft();
  void require_room() const;
  [[noreturn]] void fail() const;

  WriteRequest request_;
  Format format_;
  std::string tiff_path_;
  Dataset tiff_;
  GDALRasterBandH band_ = nullptr;
  bool wrote_nan_ = false;
};

}  // namespace quintet::raster::gdal
