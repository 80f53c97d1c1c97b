#include "terrain/gis/gdal/tile_index.hpp"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <ogr_api.h>

#include <filesystem>
#include <memory>

#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

/// The vector file that lists the rasters. `mosaic` is that file, or XML that names it.
std::string index_name_of(const std::string& mosaic) {
  if (mosaic.starts_with("GTI:")) return mosaic.substr(4);
  const File file(VSIFOpenL(mosaic.c_str(), "rb"));
  std::string head(1024, '\0');
  if (file) VSIFReadL(head.data(), 1, head.size(), file.get());
  if (file && head.find("<GDALTileIndexDataset") == std::string::npos) return mosaic;
  const CPLXMLTreeCloser tree(file ? CPLParseXMLFile(mosaic.c_str())
                                   : CPLParseXMLString(mosaic.c_str()));
  return CPLGetXMLValue(tree.get(), "=GDALTileIndexDataset.IndexDataset", "");
}

/// Adds the raster that `text` names, if it names one. GDAL looks beside the mosaic first.
void add_if_named(const std::string& text, const std::string& mosaic,
                  std::vector<std::string>& parts) {
  const std::filesystem::path folder = std::filesystem::path(mosaic).parent_path();
  // In the name of a subdataset, such as NETCDF:"sea.nc":z, the file stands in quotes.
  const std::size_t quote = text.find('"');
  const std::string name = text.substr(quote + 1, text.find('"', quote + 1) - (quote + 1));
  for (const std::string& path : {(folder / name).string(), name}) {
    VSIStatBufL status;
    if (VSIStatL(path.c_str(), &status) != 0 || !VSI_ISREG(status.st_mode)) continue;
    parts.push_back(path);
    return;
  }
}

}  // namespace

// The field that holds the names can be chosen in many ways, so every field of text is tried.
std::vector<std::string> tile_index_parts(GDALDatasetH dataset) {
  std::vector<std::string> parts;
  if (driver_name(dataset) != "GTI") return parts;
  const std::string mosaic = GDALGetDescription(dataset);
  const std::string name = index_name_of(mosaic);
  const Dataset index(GDALOpenEx(name.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr));
  if (!index) return parts;
  const CPLStringList own_files(GDALGetFileList(index.get()));
  for (int i = 0; i < own_files.size(); ++i) parts.emplace_back(own_files[i]);
  using Feature = std::unique_ptr<void, void (*)(OGRFeatureH)>;
  while (const Feature feature{
      GDALDatasetGetNextFeature(index.get(), nullptr, nullptr, nullptr, nullptr), OGR_F_Destroy}) {
    for (int field = 0; field < OGR_F_GetFieldCount(feature.get()); ++field) {
      if (OGR_Fld_GetType(OGR_F_GetFieldDefnRef(feature.get(), field)) != OFTString) continue;
      add_if_named(OGR_F_GetFieldAsString(feature.get(), field), mosaic, parts);
    }
  }
  return parts;
}

}  // namespace quintet::raster::gdal
