#include "terrain/gis/gdal/gdal_codec.hpp"

#include <cpl_error.h>
#include <cpl_vsi.h>
#include <fmt/format.h>

#include <string>

#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {

// GDAL offers its codecs only through files, so this makes one of a single block, in memory.
void compress_with_gdal(Bytes& cells, Shape shape, const WriteRequest& request,
                        const Format& format, Bytes& compressed) {
  const Layout& layout = request.layout;
  const std::string name = fmt::format("/vsimem/block-{}/block.tif", fmt::ptr(&cells));
  CPLStringList options = format.tiff_options;
  options.SetNameValue("TFW", nullptr).SetNameValue("PROFILE", nullptr);
  if (!options.FetchBool("SPARSE_OK", false)) {
    options.SetNameValue("@WRITE_EMPTY_TILES_SYNCHRONOUSLY", "YES");
  }
  // GDAL reads a whole strip from this, even where the last is shorter.
  cells.resize(format.block.cells() * terrain::size_of(layout.type));

  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  CPLErrorReset();
  Dataset file(GDALCreate(GDALGetDriverByName("GTiff"), name.c_str(),
                          static_cast<int>(shape.columns), static_cast<int>(shape.rows), 1,
                          stored_type(layout.type), options.List()));
  GDALRasterBandH band = file ? GDALGetRasterBand(file.get(), 1) : nullptr;
  if (band != nullptr && layout.nodata) set_nodata(band, layout.type, *layout.nodata);
  const bool written = band != nullptr && GDALWriteBlock(band, 0, 0, cells.data()) == CE_None;
  const auto figure = [&](const char* key) -> std::size_t {
    const char* const text = written ? GDALGetMetadataItem(band, key, "TIFF") : nullptr;
    return text != nullptr ? std::stoull(text) : 0;
  };
  const std::size_t offset = figure("BLOCK_OFFSET_0_0");
  const std::size_t size = figure("BLOCK_SIZE_0_0");
  file.reset();
  vsi_l_offset length = 0;
  const std::unique_ptr<GByte, void (*)(void*)> bytes(
      VSIGetMemFileBuffer(name.c_str(), &length, TRUE), VSIFree);
  if (CPLGetLastErrorNo() == CPLE_OutOfMemory) throw LimitError("out of memory in GDAL");
  if (!written || CPLGetLastErrorType() >= CE_Failure || offset + size > length) {
    throw IoError(fmt::format("cannot write '{}': {}", request.shown_name, CPLGetLastErrorMsg()));
  }
  compressed.assign(bytes.get() + offset, bytes.get() + offset + size);
}

}  // namespace quintet::raster::gdal
