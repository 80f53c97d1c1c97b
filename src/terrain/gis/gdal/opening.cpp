#include "terrain/gis/gdal/opening.hpp"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <system_error>

#include "terrain/gis/gdal/ascii_grid.hpp"
#include "terrain/gis/gdal/tile_index.hpp"
#include "terrain/gis/gdal/truncation.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster::gdal {
namespace {

Dataset try_open(const std::string& name) {
  constexpr unsigned kFlags = GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR;
  return Dataset(GDALOpenEx(name.c_str(), kFlags, nullptr, nullptr, nullptr));
}

std::vector<std::string> listed_files(GDALDatasetH dataset) {
  const CPLStringList list(GDALGetFileList(dataset));
  std::vector<std::string> files(list.size());
  for (int i = 0; i < list.size(); ++i) files[i] = list[i];
  return files;
}

[[noreturn]] void throw_several_rasters(const std::string& name,
                                        const std::vector<std::string>& parts) {
  constexpr std::size_t kMostListed = 20;
  std::string message =
      fmt::format("'{}' holds {} rasters; name one in place of the file:", name, parts.size());
  for (std::size_t i = 0; i < std::min(parts.size(), kMostListed); ++i) {
    message += fmt::format(" '{}'", parts[i]);
  }
  throw InputError(parts.size() > kMostListed ? message + " and more" : message);
}

/// The one raster in an archive, which may hold its sidecars too; "" if there is none.
std::string raster_in_zip(const std::string& name) {
  const std::string folder = "/vsizip/" + name;
  const CPLStringList entries(VSIReadDirRecursive(folder.c_str()));
  std::vector<std::string> rasters;
  std::set<std::string> parts;
  for (int i = 0; i < entries.size(); ++i) {
    const std::string entry = folder + "/" + entries[i];
    if (entry.ends_with('/')) continue;
    const Dataset raster = try_open(entry);
    if (!raster) continue;
    rasters.push_back(entry);
    for (const std::string& file : listed_files(raster.get())) {
      if (file != entry) parts.insert(file);
    }
  }
  const auto is_part = [&parts](const std::string& file) { return parts.contains(file); };
  if (!std::ranges::all_of(rasters, is_part)) std::erase_if(rasters, is_part);
  if (rasters.size() > 1) throw_several_rasters(name, rasters);
  return rasters.empty() ? "" : rasters.front();
}

/// GDAL's name for the raster inside a .gz or .zip file, or "".
std::string unwrapped_name(const std::string& name) {
  const std::string extension = std::filesystem::path(name).extension();
  if (EQUAL(extension.c_str(), ".gz")) return "/vsigzip/" + name;
  return EQUAL(extension.c_str(), ".zip") ? raster_in_zip(name) : "";
}

[[noreturn]] void throw_open_failure(const std::string& name, std::string cause) {
  Session::throw_if_out_of_memory();
  check_ascii_header(name);
  if (cause.find("not recognized as") != std::string::npos) {
    cause = EQUAL(std::filesystem::path(name).extension().c_str(), ".hgt")
                ? "an SRTM tile needs its own name, such as N00E010.hgt, and its full size; this "
                  "one may be cut short"
                : "it is in no format that GDAL knows, or is cut short or damaged";
  }
  throw InputError(fmt::format("cannot open '{}' as a raster: {}", name, cause));
}

Dataset open_or_throw(const std::string& name) {
  Dataset dataset = try_open(name);
  if (Session::needed_network() || Session::met_early_end()) throw_read_failure(name);
  if (!dataset) {
    const std::string cause = Session::failure().value_or("GDAL gives no cause");
    if (const std::string inner = unwrapped_name(name); !inner.empty()) dataset = try_open(inner);
    if (!dataset) throw_open_failure(name, cause);
  }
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

/// The file on disk behind a name such as /vsizip/tiles.zip/a.tif, or "" if none is.
std::filesystem::path file_behind(std::string_view name) {
  while (name.starts_with("/vsi")) {
    const std::size_t end = name.find(name.starts_with("/vsisubfile/") ? ',' : '/', 1);
    if (end == std::string_view::npos) return {};
    name.remove_prefix(end + 1);
  }
  std::filesystem::path path = name;
  std::error_code ignored;
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (std::filesystem::is_regular_file(path, ignored)) return path;
  }
  return {};
}

}  // namespace

Dataset open_dataset(const std::string& name) {
  Dataset dataset = open_or_throw(name);
  if (GDALGetRasterCount(dataset.get()) == 0) {
    const std::vector<std::string> parts = subdataset_names(dataset.get());
    if (parts.size() > 1) throw_several_rasters(name, parts);
    if (!parts.empty()) dataset = open_or_throw(parts.front());
    if (GDALGetRasterCount(dataset.get()) == 0) {
      throw InputError(fmt::format("'{}' has no band to read heights from", name));
    }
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

std::vector<std::filesystem::path> checked_files(GDALDatasetH dataset) {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> parts;
  std::set<std::filesystem::path> seen_parts;
  std::set<std::filesystem::path> seen_files;
  const auto survey = [&](GDALDatasetH raster) {
    std::vector<std::string> names = listed_files(raster);
    if (!names.empty()) require_untruncated(raster, names.front());
    const std::vector<std::string> tiles = tile_index_parts(raster);
    names.insert(names.end(), tiles.begin(), tiles.end());
    for (const std::string& name : names) {
      require_readable_sidecar(name);
      const std::filesystem::path file = file_behind(name);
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
  while (!parts.empty()) {
    const std::string name = std::move(parts.back());
    parts.pop_back();
    Session::forget();
    const Dataset part = try_open(name);
    if (Session::needed_network() || Session::met_early_end()) throw_read_failure(name);
    if (!part) continue;  // A sidecar, or a fault that reading the cells will report.
    if (is_ascii_grid(part.get())) AsciiGrid::check(part.get());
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
