#pragma once

namespace quintet::bench {

/// Times `quintet fill` against gdal_translate, which only copies the same raster.
void compare_with_gdal_translate();

}  // namespace quintet::bench
