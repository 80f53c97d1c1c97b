#pragma once

#include <gdal.h>

#include <optional>

#include "terrain/study/cell_meaning.hpp"
#include "terrain/study/cf_axes.hpp"

// What the CF conventions say of a netCDF or Zarr variable, and GDAL's raster model leaves out.

namespace quintet::raster::gdal {

struct CfVariable {
  terrain::CfAxis rows;
  terrain::CfAxis columns;
  bool limits_are_floating = false;  ///< The type of `valid_range`, `valid_min` or `valid_max`.
};

/// The variable behind `band`, or nothing in other formats.
std::optional<CfVariable> cf_variable_of(GDALRasterBandH band);

/// Adds the band's `missing_value`, valid range and `_Unsigned`. Other formats may carry these too,
/// copied from a netCDF file whose cells have changed since, so there they do not count.
void add_cf_attributes(GDALRasterBandH band, terrain::Declaration& declared);

/// Whether those attributes hide cells of the first band that GDAL itself would give as heights.
bool has_cf_gaps_beyond_gdal(GDALDatasetH dataset);

}  // namespace quintet::raster::gdal
