#include "terrain/gis/gdal/opening.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <system_error>

#include "terrain/gis/gdal/archives.hpp"
#include "terrain/gis/gdal/ascii_grid.hpp"
#include "terrain/gis/gdal/cf_variable.hpp"
#include "terrain/gis/gdal/mosaic_parts.hpp"
#include "terrain/gis/gdal/recognition.hpp"
#include "terrain/gis/gdal/truncation.hpp"

namespace quintet::raster::gdal {
namespace {

[[noreturn]] void throw_not_opened(const std::string& name, std::string cause) {
  Session::throw_if_out_of_memory();
  try {
    check_ascii_header(name);
  } catch (const InputError& error) {
    throw NotOpened(error.what(), true);
  }
  const bool is_srtm = EQUAL(std::filesystem::path(name).extension().c_str(), ".hgt");
  const bool is_unknown = cause.find("not recognized as") != std::string::npos;
  if (is_unknown) {
    cause = is_srtm ? "an SRTM tile needs its own name, such as N00E010.hgt, and its full size; "
                      "this one may be cut short"
                    : "it is in no format that GDAL knows, or is cut short or damaged";
  }
  throw NotOpened(fmt::format("cannot open '{}' as a raster: {}", name, cause),
                  !is_unknown || is_srtm);
}

/// GDAL gives a netCDF-4 file to its HDF5 driver unless the name ends in .nc, and that driver reads
/// it upside down and with no place. Null if it is netCDF and must be unpacked to be read as such.
Dataset as_netcdf_if_it_is(Dataset dataset, const std::string& name) {
  if (!dataset || !driver_name(dataset.get()).starts_with("HDF5")) return dataset;
  const auto has = [&](const char* key) {
    return GDALGetMetadataItem(dataset.get(), key, nullptr) != nullptr;
  };
  if (name.starts_with("HDF5:") || !(has("_NCProperties") || has("Conventions"))) return dataset;
  if (name.starts_with("/vsi")) return nullptr;
  dataset.reset();
  dataset = try_open(fmt::format("NETCDF:\"{}\"", name));
  return dataset ? std::move(dataset) : try_open(name);
}

/// The raster in an archive, if it can be read in place. GDAL sees no extension within a .gz, nor
/// the files beside it, so there only a lone GeoTIFF is sure to read as it does by name.
Dataset open_in_archive(const std::string& archive) {
  const std::string member = member_of(archive);
  Dataset dataset = member.empty() ? nullptr : as_netcdf_if_it_is(try_open(member), member);
  if (!dataset || !member.starts_with("/vsigzip/")) return dataset;
  const bool is_lone = namesakes_of(std::filesystem::path(archive).replace_extension()).size() <= 1;
  return is_lone && driver_name(dataset.get()) == "GTiff" ? std::move(dataset) : nullptr;
}

/// The netCDF driver knows fewer spellings of an axis than CF does, and leaves the rest unplaced.
bool has_axes_that_gdal_missed(GDALDatasetH dataset) {
  Affine transform;
  if (driver_name(dataset) != "netCDF" ||
      GDALGetGeoTransform(dataset, transform.terms.data()) == CE_None) {
    return false;
  }
  const auto variable = cf_variable_of(GDALGetRasterBand(dataset, 1));
  constexpr auto kUnknown = terrain::CfAxis::Direction::unknown;
  return variable && variable->rows.direction() != kUnknown &&
         variable->columns.direction() != kUnknown;
}

Dataset open_or_throw(const std::string& name, const ReadOptions& options) {
  Dataset dataset = as_netcdf_if_it_is(try_open(name, options.may_be_points), name);
  if (Session::needed_network() || Session::met_early_end()) throw_read_failure(name);
  const std::string cause = Session::failure().value_or("not recognized as a raster");
  const bool packed = is_archive(name);
  if (dataset && (options.is_text || packed) && borrows_a_header(dataset.get(), name)) {
    dataset.reset();
  }
  if (!dataset && packed) dataset = open_in_archive(name);
  if (!dataset && options.is_text) dataset = open_by_header(name);
  if (!dataset) throw_not_opened(name, cause);
  Session::forget();
  return dataset;
}

std::vector<std::string> subdataset_names(GDALDatasetH dataset) {
  std::vector<std::string> names;
  CSLConstList list = GDALGetMetadata(dataset, "SUBDATASETS");
  while (const char* const name =
             CSLFetchNameValue(list, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    names.emplace_back(name);
  }
  return names;
}

/// GDAL keeps only the low 32 bits of a VRT's width and height, so they are checked in its text.
void require_mosaic_sides(const std::string& name) {
  const CPLXMLTreeCloser tree(CPLParseXMLFile(name.c_str()));
  for (const char* const side : {"=VRTDataset.rasterXSize", "=VRTDataset.rasterYSize"}) {
    require_side_in_range(name, CPLAtof(CPLGetXMLValue(tree.get(), side, "0")));
  }
  Session::forget();
}

/// The folder of a Zarr store, whose chunks GDAL does not list; "" for any other raster.
std::filesystem::path zarr_folder(GDALDatasetH dataset) {
  if (driver_name(dataset) != "Zarr") return {};
  std::filesystem::path path = path_in(GDALGetDescription(dataset));
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return path;
  return std::filesystem::exists(path, ignored) ? std::filesystem::absolute(path).parent_path()
                                                : file_behind(path.string());
}

}  // namespace

Dataset open_dataset(const std::string& name, const ReadOptions& options) {
  Dataset dataset = open_or_throw(name, options);
  if (GDALGetRasterCount(dataset.get()) == 0) {
    const std::vector<std::string> parts = subdataset_names(dataset.get());
    if (parts.size() > 1) throw_choices(name, fmt::format("{} rasters", parts.size()), parts);
    if (!parts.empty()) dataset = open_or_throw(parts.front(), {});
    if (GDALGetRasterCount(dataset.get()) == 0) {
      throw InputError(fmt::format("'{}' has no band to read heights from", name));
    }
  }
  if (has_axes_that_gdal_missed(dataset.get())) {
    const CPLConfigOptionSetter trusting("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES", false);
    dataset = open_or_throw(GDALGetDescription(dataset.get()), {});
  }
  if (driver_name(dataset.get()) == "VRT") require_mosaic_sides(name);
  const std::uint64_t rows = GDALGetRasterYSize(dataset.get());
  const std::uint64_t columns = GDALGetRasterXSize(dataset.get());
  if (rows * columns > kMaxCells) {
    throw LimitError(fmt::format("'{}' claims {} rows and {} columns; the limit is {} cells", name,
                                 rows, columns, kMaxCells));
  }
  return dataset;
}

std::vector<std::filesystem::path> checked_files(GDALDatasetH dataset, const Control& control) {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> parts;
  std::set<std::filesystem::path> seen_parts;
  std::set<std::filesystem::path> seen_files;
  const auto survey = [&](GDALDatasetH raster) {
    if (const std::filesystem::path store = zarr_folder(raster); !store.empty()) {
      if (std::ranges::find(files, store) == files.end()) files.push_back(store);
      return;
    }
    std::vector<std::string> names = listed_files(raster);
    if (!names.empty()) require_untruncated(raster, names.front());
    const std::vector<std::string> tiles = unlisted_parts(raster);
    names.insert(names.end(), tiles.begin(), tiles.end());
    for (const std::string& name : names) {
      require_readable_sidecar(name);
      const std::filesystem::path file = file_behind(path_in(name));
      std::error_code ignored;
      if (!file.empty() && seen_files.insert(std::filesystem::canonical(file, ignored)).second) {
        files.push_back(file);
      }
      if ((driver_name(raster) == "VRT" || !tiles.empty()) && name != GDALGetDescription(raster) &&
          seen_parts.insert(std::filesystem::weakly_canonical(name, ignored)).second) {
        parts.push_back(name);
      }
    }
  };
  survey(dataset);
  bool has_warned = false;
  while (!parts.empty()) {
    const std::string name = std::move(parts.back());
    parts.pop_back();
    Session::forget();
    const Dataset part = try_open(name, true);
    if (Session::needed_network() || Session::met_early_end()) throw_read_failure(name);
    if (!part) continue;  // A sidecar, or a fault that reading the cells will report.
    if (is_ascii_grid(part.get())) AsciiGrid(part.get()).require_gdal_reads_it();
    if (!has_warned && has_cf_gaps_beyond_gdal(part.get())) {
      has_warned = true;
      control.warn(fmt::format(
          "a mosaic ignores the missing_value, valid_min and valid_max of its parts, such as '{}'; "
          "give the value that means no data to --nodata",
          name));
    }
    survey(part.get());
  }
  Session::forget();
  return files;
}

void throw_read_failure(const std::string& name) {
  const std::string cause = Session::failure().value_or("GDAL gives no cause");
  if (Session::needed_network()) throw InputError(cause);
  Session::throw_if_out_of_memory();
  throw IoError(
      fmt::format("cannot read '{}', which may be cut short or damaged: {}", name, cause));
}

}  // namespace quintet::raster::gdal
