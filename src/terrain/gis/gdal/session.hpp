#pragma once

#include <cpl_vsi.h>
#include <gdal.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "terrain/gis/cells.hpp"

namespace quintet::raster::gdal {

/// Registers the drivers, and takes over GDAL's error reports.
void start_session();

/// Makes GDAL refuse every source on a network.
void refuse_network();

/// Holds GDAL for one thread, and gathers the failures that it reports meanwhile. Many of its
/// calls report in no other way: a failed write may show only at close, which returns nothing.
class Session {
 public:
  Session();

  /// The first failure since this began or last forgot.
  [[nodiscard]] static std::optional<std::string> failure();
  static void forget();

  /// Whether that failure is the network's refusal, or tells of a file that ends too soon.
  [[nodiscard]] static bool needed_network();
  [[nodiscard]] static bool met_early_end();

  /// Throws: LimitError if GDAL has failed to allocate.
  static void throw_if_out_of_memory();

 private:
  std::unique_lock<std::recursive_mutex> lock_;
};

/// Reports to the session that `source` is on a network.
void report_network_source(std::string_view source);

struct Closer {
  void operator()(GDALDatasetH dataset) const;
  void operator()(VSILFILE* file) const;
};
using Dataset = std::unique_ptr<void, Closer>;
using File = std::unique_ptr<VSILFILE, Closer>;

std::string_view driver_name(GDALDatasetH dataset);

/// Throws: LimitError if the raster `name` claims more rows or columns than GDAL can count.
void require_side_in_range(const std::string& name, double side);

/// The type in which GDAL stores such cells. Before 3.7, signed bytes are bytes with a mark.
GDALDataType stored_type(CellType type);

Shape shape_of(GDALDatasetH dataset);
Shape block_of(GDALRasterBandH band);

void set_nodata(GDALRasterBandH band, CellType type, Number value);

/// Reads or writes a window of a band, as cells of `type` row by row. `stride` counts cells from
/// one row to the next, and 0 means no gaps.
[[nodiscard]] bool transfer(GDALRasterBandH band, GDALRWFlag direction, const Window& window,
                            void* cells, GDALDataType type, std::size_t stride = 0);

}  // namespace quintet::raster::gdal
