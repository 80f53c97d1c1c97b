#include "terrain/gis/gdal/mosaic_parts.hpp"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <ogr_api.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "terrain/gis/gdal/archives.hpp"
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

/// `name` with the file in it looked up in `folder`, if it is there. In the name of a subdataset,
/// the file stands between quotes or colons.
std::optional<std::string> found_in(const std::filesystem::path& folder, std::string name) {
  if (is_virtual_file(folder / name)) return folder / name;
  for (std::size_t mark = name.find(':'); mark < name.size();) {
    const std::size_t start = mark + 1;
    mark = std::min(name.find_first_of(name[mark] == '"' ? "\"" : ":\"", start), name.size());
    const std::string file = folder / name.substr(start, mark - start);
    if (is_virtual_file(file)) return name.replace(start, mark - start, file);
  }
  return std::nullopt;
}

/// Adds the subdatasets that `node`, its later siblings and all below them name as sources.
void add_subdatasets(const CPLXMLNode* node, const std::filesystem::path& folder,
                     std::vector<std::string>& parts) {
  for (; node != nullptr; node = node->psNext) {
    if (node->eType != CXT_Element) continue;
    add_subdatasets(node->psChild, folder, parts);
    if (!EQUAL(node->pszValue, "SourceFilename") && !EQUAL(node->pszValue, "SourceDataset"))
      continue;
    const std::string name = CPLGetXMLValue(node, nullptr, "");
    if (name.find(':') == std::string::npos) continue;
    const bool is_relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
    if (const auto part = found_in(is_relative ? folder : "", name)) parts.push_back(*part);
  }
}

std::vector<std::string> vrt_subdatasets(GDALDatasetH dataset) {
  std::vector<std::string> parts;
  CSLConstList xml = GDALGetMetadata(dataset, "xml:VRT");
  const CPLXMLTreeCloser tree(xml != nullptr ? CPLParseXMLString(*xml) : nullptr);
  add_subdatasets(tree.get(), std::filesystem::path(GDALGetDescription(dataset)).parent_path(),
                  parts);
  return parts;
}

// The field that holds the names can be chosen in many ways, so every field of text is tried.
std::vector<std::string> tile_index_parts(GDALDatasetH dataset) {
  std::vector<std::string> parts;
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
      const std::string text = OGR_F_GetFieldAsString(feature.get(), field);
      // GDAL looks beside the mosaic first.
      auto part = found_in(std::filesystem::path(mosaic).parent_path(), text);
      if (!part) part = found_in("", text);
      if (part) parts.push_back(*part);
    }
  }
  return parts;
}

}  // namespace

std::vector<std::string> unlisted_parts(GDALDatasetH dataset) {
  if (driver_name(dataset) == "GTI") return tile_index_parts(dataset);
  return driver_name(dataset) == "VRT" ? vrt_subdatasets(dataset) : std::vector<std::string>();
}

}  // namespace quintet::raster::gdal
