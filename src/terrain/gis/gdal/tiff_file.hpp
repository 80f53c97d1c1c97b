#pragma once

#include <memory>
#include <string>

struct tiff;

namespace quintet::raster::gdal {

struct TiffCloser {
  void operator()(tiff* file) const;
};
using TiffFile = std::unique_ptr<tiff, TiffCloser>;

/// Opens a file with libtiff, or gives null. The cause of its first failure, now or later, goes to
/// `complaint`, which must outlive it.
TiffFile open_tiff(const std::string& path, bool for_update, std::string& complaint);

}  // namespace quintet::raster::gdal
