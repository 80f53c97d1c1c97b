#include "terrain/gis/gdal/decoders.hpp"

#include <cpl_string.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>
#include <utility>

#include "common/core/parallel.hpp"
#include "terrain/gis/blocks.hpp"

namespace quintet::raster::gdal {
namespace {

/// Fewer cells than this are decoded before another thread could start.
constexpr std::uint64_t kLeastCellsPerThread = 1 << 17;

/// Each thread holds one of a mosaic's parts open, out of the 32 that GDAL may.
constexpr std::size_t kMostMosaicThreads = 16;

/// These keep no state between datasets. The libraries behind netCDF and HDF5 take one lock for
/// all.
constexpr std::array<const char*, 8> kIndependentDrivers = {
    "GTiff", "HFA", "GPKG", "JP2OpenJPEG", "SRTMHGT", "EHdr", "ENVI", nullptr};

/// Whether it only places files of those formats side by side. A warped or raw VRT shares its open
/// files with any other that names them.
bool is_plain_mosaic(GDALDatasetH dataset) {
  CSLConstList xml = GDALGetMetadata(dataset, "xml:VRT");
  if (xml == nullptr || std::string_view(*xml).find("subClass") != std::string_view::npos) {
    return false;
  }
  const CPLStringList files(GDALGetFileList(dataset));
  for (int i = 0; i < files.size(); ++i) {
    if (std::string_view(files[i]) != GDALGetDescription(dataset) &&
        GDALIdentifyDriverEx(files[i], GDAL_OF_RASTER, kIndependentDrivers.data(), nullptr) ==
            nullptr) {
      return false;
    }
  }
  return true;
}

bool is_worth_reopening(GDALDatasetH dataset) {
  // Within an archive, each thread would unpack all that comes before its part.
  if (std::string_view(GDALGetDescription(dataset)).starts_with("/vsi")) return false;
  const std::string_view driver = driver_name(dataset);
  if (driver == "VRT") return is_plain_mosaic(dataset);
  return std::find(kIndependentDrivers.begin(), kIndependentDrivers.end() - 1, driver) !=
         kIndependentDrivers.end() - 1;
}

/// Part `index` of `count`, cut on the seams of blocks. Tiles are shared out by columns, so that a
/// thread that goes on to the next rows finds the blocks that it has begun in its own cache.
Window share_of(const Window& window, const BlockCover& cover, std::size_t index,
                std::size_t count) {
  const Shape blocks = cover.count();
  Window share = cover[0];
  const auto cut = [&](std::uint64_t& origin, std::uint64_t& side, std::uint64_t length) {
    origin += side * (length * index / count);
    side *= length * (index + 1) / count - length * index / count;
  };
  if (blocks.columns >= count) {
    cut(share.origin.column, share.shape.columns, blocks.columns);
    share.shape.rows *= blocks.rows;
  } else {
    cut(share.origin.row, share.shape.rows, blocks.rows);
    share.shape.columns *= blocks.columns;
  }
  return overlap(share, window);
}

}  // namespace

Decoders::Decoders(GDALRasterBandH band, const Control& control)
    : control_{.threads = control.threads}, block_(block_of(band)), bands_{band} {}

std::size_t Decoders::threads_for(const Window& window) const {
  GDALDatasetH dataset = GDALGetBandDataset(bands_.front());
  const std::uint64_t cell_bytes = GDALGetDataTypeSizeBytes(GDALGetRasterDataType(bands_.front()));
  const std::uint64_t each =
      decoder_bytes(shape_of(dataset), block_, cell_bytes * GDALGetRasterCount(dataset));
  return std::min<std::uint64_t>({window.shape.cells() / kLeastCellsPerThread,
                                  1 + GDALGetCacheMax64() / each, thread_count(control_)});
}

bool Decoders::inflate(const Window& window, void* cells, GDALDataType type) {
  GDALRasterBandH band = bands_.front();
  if (!std::exchange(tried_inflating_, true)) inflater_ = InflatingReader::of(band);
  // It keeps no block for the next window, so GDAL's cache serves better where much would be cut
  // off.
  const BlockCover cover(window, block_);
  const Window blocks{cover[0].origin,
                      {cover.count().rows * block_.rows, cover.count().columns * block_.columns}};
  const Window decoded = overlap(blocks, {{}, shape_of(GDALGetBandDataset(band))});
  if (!inflater_ || type != GDALGetRasterDataType(band) ||
      2 * decoded.shape.cells() > 3 * window.shape.cells()) {
    return false;
  }
  if (inflater_->read(window, cells, {.threads = static_cast<unsigned>(threads_for(window))})) {
    return true;
  }
  inflater_.reset();
  return false;
}

std::size_t Decoders::open_bands(std::size_t wanted) {
  GDALRasterBandH first = bands_.front();
  GDALDatasetH dataset = GDALGetBandDataset(first);
  if (!can_reopen_) can_reopen_ = is_worth_reopening(dataset);
  if (driver_name(dataset) == "VRT") wanted = std::min(wanted, kMostMosaicThreads);
  while (bands_.size() < wanted && can_reopen_ == true) {
    const std::array<const char*, 2> driver = {
        GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), nullptr};
    Dataset copy(
        GDALOpenEx(GDALGetDescription(dataset), GDAL_OF_RASTER, driver.data(), nullptr, nullptr));
    can_reopen_ = copy && GDALGetRasterCount(copy.get()) == GDALGetRasterCount(dataset) &&
                  shape_of(copy.get()) == shape_of(dataset);
    if (can_reopen_ == false) break;
    bands_.push_back(GDALGetRasterBand(copy.get(), GDALGetBandNumber(first)));
    copies_.push_back(std::move(copy));
  }
  Session::forget();
  return std::min(wanted, bands_.size());
}

bool Decoders::read(const Window& window, void* cells, GDALDataType type) {
  const BlockCover cover(window, block_);
  std::size_t count = 1;
  if (window.shape.cells() >= kLeastCellsPerThread) {
    if (inflate(window, cells, type)) return true;
    count = std::min(threads_for(window), std::max(cover.count().rows, cover.count().columns));
  }
  if (count > 1) count = open_bands(count);
  if (count == 1) return transfer(bands_.front(), GF_Read, window, cells, type);

  const std::size_t cell_bytes = GDALGetDataTypeSizeBytes(type);
  std::atomic<bool> succeeded = true;
  const auto read_share = [&](std::size_t index) {
    const Window share = share_of(window, cover, index, count);
    const terrain::Cell corner = relative_to(window, share).origin;
    void* const target = static_cast<std::byte*>(cells) +
                         (corner.row * window.shape.columns + corner.column) * cell_bytes;
    if (!transfer(bands_[index], GF_Read, share, target, type, window.shape.columns)) {
      succeeded = false;
    }
  };
  with_threads(control_, [&] { tbb::parallel_for(std::size_t{0}, count, read_share); });
  return succeeded;
}

}  // namespace quintet::raster::gdal
