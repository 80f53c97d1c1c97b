#pragma once

#include <gdal_priv.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "check/terrain/reference.hpp"
#include "quintet/error.hpp"
#include "support/harness.hpp"

// Makes and reads rasters with GDAL alone, so that no test leans on the code under test.

namespace quintet::test {

inline constexpr double kHole = std::numeric_limits<double>::quiet_NaN();

using Heights = check::Terrain<double>;
using Transform = std::array<double, 6>;

struct RasterForm {
  GDALDataType type = GDT_Float32;
  std::optional<double> nodata{};  ///< Stored in place of NaN.
  std::optional<Transform> transform{};
  int epsg = 0;
  int bands = 1;  ///< Band n holds the heights times n.
  const char* driver = "GTiff";
  std::vector<const char*> options{};
};

/// Returns `path`.
std::string write_raster(const std::string& path, const Heights& heights,
                         const RasterForm& form = {});

GDALDatasetUniquePtr open_raster(const std::string& path, GDALAccess access = GA_ReadOnly);

/// The stored cells of band 1, with NaN where GDAL's mask hides them.
Heights read_raster(const std::string& path);

void write_band(GDALRasterBand* band, std::vector<double> cells);

Heights widened(const check::Terrain<float>& terrain);

/// A VRT of Float64 cells, in which each source lies to the right of the one before.
std::string mosaic_text(const std::vector<std::string>& sources, int rows, int columns_each);

::testing::AssertionResult same_cells(const std::vector<double>& actual,
                                      const std::vector<double>& expected);

/// The message of the `Expected` that `work` throws.
template <class Expected, class Work>
std::string thrown(const Work& work) {
  try {
    work();
  } catch (const Expected& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

/// The cells of a raster as Quintet's reader gives them, with NaN for no data.
std::vector<double> cells_read_from(const std::string& name, std::optional<int> band = {});

}  // namespace quintet::test
