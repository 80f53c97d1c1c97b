#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "quintet/control.hpp"
#include "terrain/gis/gdal/inflating_reader.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {

/// Decodes a band on all threads. A GDAL dataset serves one thread at a time, so this opens the
/// raster again for each further one, in the formats where that is safe and pays.
class Decoders {
 public:
  /// `band` must outlive this. Only the threads of `control` count.
  Decoders(GDALRasterBandH band, const Control& control);

  /// As `transfer` reads. The caller holds the session, which gathers every thread's failures.
  [[nodiscard]] bool read(const Window& window, void* cells, GDALDataType type);

 private:
  /// As many as pay, and as there is room for.
  [[nodiscard]] std::size_t threads_for(const Window& window) const;

  /// Reads without GDAL, if the file and the window suit that.
  [[nodiscard]] bool inflate(const Window& window, void* cells, GDALDataType type);

  /// How many bands there are to read from, up to `wanted`.
  std::size_t open_bands(std::size_t wanted);

  Control control_;
  Shape block_;
  bool tried_inflating_ = false;
  std::unique_ptr<InflatingReader> inflater_;
  std::optional<bool> can_reopen_;
  std::vector<Dataset> copies_;
  std::vector<GDALRasterBandH> bands_;
};

}  // namespace quintet::raster::gdal
