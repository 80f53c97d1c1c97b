#include <memory>

#include "terrain/gis/gdal/archives.hpp"
#include "terrain/gis/gdal/band_reader.hpp"
#include "terrain/gis/gdal/band_writer.hpp"
#include "terrain/gis/gdal/burning.hpp"
#include "terrain/gis/gdal/layer_reader.hpp"
#include "terrain/gis/gdal/layer_writer.hpp"
#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {
namespace {

void set_block_cache(std::uint64_t bytes) {
  const Session session;
  GDALSetCacheMax64(static_cast<GIntBig>(bytes));
}

}  // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a constant cannot throw.
extern "C" constinit const Module quintet_raster_module = {
    .start = start_session,
    .open = [](const std::string& name, const ReadOptions& options, const Control& control)
        -> std::unique_ptr<Reader> { return std::make_unique<BandReader>(name, options, control); },
    .unpack = unpack,
    .create = [](const WriteRequest& request) -> std::unique_ptr<Writer> {
      return std::make_unique<BandWriter>(request);
    },
    .limit_block_cache = set_block_cache,
    .read_vector = read_layers,
    .rasterize = burn,
    .trace = trace,
    .writes_features = writes_features,
    .create_features = create_layer,
};

}  // namespace quintet::raster::gdal
