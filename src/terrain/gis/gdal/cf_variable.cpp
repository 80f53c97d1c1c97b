#include "terrain/gis/gdal/cf_variable.hpp"

#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "terrain/gis/gdal/archives.hpp"
#include "terrain/gis/gdal/recognition.hpp"

namespace quintet::raster::gdal {
namespace {

bool follows_cf(GDALDatasetH dataset) {
  const std::string_view driver = driver_name(dataset);
  return driver == "netCDF" || driver == "Zarr" || driver == "HDF5Image";
}

/// GDAL gives a netCDF variable's attributes to the band, and a Zarr array's to the dataset.
const char* attribute_text(GDALRasterBandH band, const char* name) {
  const char* text = GDALGetMetadataItem(band, name, nullptr);
  if (text == nullptr) text = GDALGetMetadataItem(GDALGetBandDataset(band), name, nullptr);
  return text != nullptr ? text : "";
}

std::vector<long double> attribute_numbers(GDALRasterBandH band, const char* name) {
  const CPLStringList words(CSLTokenizeString2(attribute_text(band, name), "{}[], ", 0));
  std::vector<long double> numbers;
  for (int i = 0; i < words.size(); ++i) {
    long double number = 0;
    const char* const end = words[i] + std::strlen(words[i]);
    const auto [stop, error] = std::from_chars(words[i], end, number);
    if (error == std::errc() && stop == end) numbers.push_back(number);
  }
  return numbers;
}

/// The first array in or below `group` that has the band's shape, and is called `name` if there is
/// one. That may be a whole path.
std::shared_ptr<GDALMDArray> find_array(const GDALGroup& group, const std::string& name,
                                        GDALRasterBand& band) {
  for (const std::string& own : group.GetMDArrayNames()) {
    if (!name.empty() && own != name && !name.ends_with('/' + own)) continue;
    auto array = group.OpenMDArray(own);
    if (!array || array->GetDimensionCount() < 2) continue;
    const auto last = array->GetDimensions().rbegin();
    if (std::cmp_equal(last[0]->GetSize(), band.GetXSize()) &&
        std::cmp_equal(last[1]->GetSize(), band.GetYSize()) &&
        (!name.starts_with('/') || array->GetFullName() == name)) {
      return array;
    }
  }
  for (const std::string& own : group.GetGroupNames()) {
    const auto inner = group.OpenGroup(own);
    if (auto array = inner ? find_array(*inner, name, band) : nullptr) return array;
  }
  return nullptr;
}

terrain::CfAxis axis_along(const GDALDimension& dimension) {
  const auto coordinates = dimension.GetIndexingVariable();
  if (!coordinates) return {dimension.GetName()};
  const auto text = [&](const char* name) -> std::string {
    const auto attribute = coordinates->GetAttribute(name);
    const char* const value = attribute ? attribute->ReadAsString() : nullptr;
    return value != nullptr ? value : "";
  };
  terrain::CfAxis axis{dimension.GetName(), coordinates->GetUnit(), text("axis"),
                       text("standard_name")};
  // The Zarr driver takes these attributes away, and gives the dimension a type in their place.
  if (axis.axis.empty() && dimension.GetType() == GDAL_DIM_TYPE_HORIZONTAL_X) axis.axis = "X";
  if (axis.axis.empty() && dimension.GetType() == GDAL_DIM_TYPE_HORIZONTAL_Y) axis.axis = "Y";
  return axis;
}

/// As in NETCDF:"sea.nc":/grids/z, or ZARR:"sea.zarr":/z:0 for one slice of it.
std::string variable_name(GDALRasterBandH band) {
  const std::string name = GDALGetDescription(GDALGetBandDataset(band));
  const std::size_t quote = name.rfind("\":");
  if (quote == std::string::npos) return attribute_text(band, "NETCDF_VARNAME");
  return name.substr(quote + 2, name.find(':', quote + 2) - quote - 2);
}

}  // namespace

std::optional<CfVariable> cf_variable_of(GDALRasterBandH band) {
  GDALDatasetH dataset = GDALGetBandDataset(band);
  const std::string driver(driver_name(dataset));
  if (driver != "netCDF" && driver != "Zarr") return std::nullopt;
  const std::vector<std::string> files = listed_files(dataset);
  const std::string path = driver == "netCDF" && !files.empty()
                               ? "NETCDF:" + files.front()
                               : path_in(GDALGetDescription(dataset));
  const std::array<const char*, 2> only_driver = {driver.c_str()};
  const Dataset store(
      GDALOpenEx(path.c_str(), GDAL_OF_MULTIDIM_RASTER, only_driver.data(), nullptr, nullptr));
  const auto root = store ? GDALDataset::FromHandle(store.get())->GetRootGroup() : nullptr;
  const auto array =
      root ? find_array(*root, variable_name(band), *GDALRasterBand::FromHandle(band)) : nullptr;
  std::optional<CfVariable> variable;
  if (array) {
    const auto last = array->GetDimensions().rbegin();
    variable = {axis_along(*last[1]), axis_along(*last[0])};
    for (const char* const name : {"valid_range", "valid_min", "valid_max"}) {
      const auto limit = array->GetAttribute(name);
      variable->limits_are_floating |=
          limit && GDALDataTypeIsFloating(limit->GetDataType().GetNumericDataType()) != 0;
    }
  }
  Session::forget();
  return variable;
}

void add_cf_attributes(GDALRasterBandH band, terrain::Declaration& declared) {
  if (!follows_cf(GDALGetBandDataset(band))) return;
  for (const long double marker : attribute_numbers(band, "missing_value")) {
    declared.markers.push_back(marker);
  }
  declared.cf_unsigned = attribute_text(band, "_Unsigned");
  declared.valid_range = attribute_numbers(band, "valid_range");
  for (const long double limit : attribute_numbers(band, "valid_min")) declared.valid_min = limit;
  for (const long double limit : attribute_numbers(band, "valid_max")) declared.valid_max = limit;
}

bool has_cf_gaps_beyond_gdal(GDALDatasetH dataset) {
  if (GDALGetRasterCount(dataset) == 0) return false;
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  terrain::Declaration declared;
  add_cf_attributes(band, declared);
  const auto nodata = static_cast<float>(GDALGetRasterNoDataValue(band, nullptr));
  const auto is_other = [nodata](long double marker) {
    return !std::isnan(marker) && static_cast<float>(marker) != nodata;
  };
  return declared.valid_min || declared.valid_max ||
         std::ranges::any_of(declared.markers, is_other);
}

}  // namespace quintet::raster::gdal
