#include "terrain/gis/gdal/recognition.hpp"

#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string_view>

#include "terrain/gis/gdal/archives.hpp"
#include "terrain/gis/gdal/truncation.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster::gdal {
namespace {

/// Null stands for all drivers.
const char* const* drivers_for(const std::string& name, bool may_be_points) {
  static const CPLStringList all_but_points = [] {
    CPLStringList names;
    for (int i = 0; i < GDALGetDriverCount(); ++i) {
      const char* const driver = GDALGetDriverShortName(GDALGetDriver(i));
      if (!EQUAL(driver, "XYZ")) names.AddString(driver);
    }
    return names;
  }();
  const CPLString file = std::filesystem::path(name).filename().string();
  return may_be_points || file.ifind(".xyz") != std::string::npos ? nullptr : all_but_points.List();
}

std::uint64_t size_of_file(const std::string& name) {
  VSIStatBufL status{};
  return VSIStatL(name.c_str(), &status) == 0 ? status.st_size : 0;
}

}  // namespace

Dataset try_open(const std::string& name, bool may_be_points) {
  constexpr unsigned kFlags = GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR;
  // Where there is no fill value, the netCDF driver would turn cells outside the range into 0.
  constexpr std::array<const char*, 2> kOptions = {"@HONOUR_VALID_RANGE=NO"};
  return Dataset(
      GDALOpenEx(name.c_str(), kFlags, drivers_for(name, may_be_points), kOptions.data(), nullptr));
}

bool is_identified(const std::string& name) {
  return GDALIdentifyDriverEx(name.c_str(), GDAL_OF_RASTER, drivers_for(name, false), nullptr) !=
         nullptr;
}

bool borrows_a_header(GDALDatasetH dataset, const std::string& name) {
  const char* const packed = GDALGetMetadataItem(dataset, "file_compression", "ENVI");
  if (size_of_file(name) == bytes_of_cells(dataset) || (packed != nullptr && *packed == '1')) {
    return false;
  }
  const std::string driver(driver_name(dataset));
  const std::string file = std::filesystem::path(name).filename();
  const std::array<const char*, 2> only_driver = {driver.c_str()};
  const std::array<const char*, 2> only_file = {file.c_str()};
  return GDALIdentifyDriverEx(name.c_str(), GDAL_OF_RASTER, only_driver.data(), only_file.data()) ==
         nullptr;
}

std::vector<std::string> listed_files(GDALDatasetH dataset) {
  const CPLStringList list(GDALGetFileList(dataset));
  std::vector<std::string> files(list.size());
  for (int i = 0; i < list.size(); ++i) files[i] = list[i];
  // GDAL lists nothing for a name such as NETCDF:"sea.nc".
  const std::string name = GDALGetDescription(dataset);
  if (files.empty() && path_in(name) != name) files.push_back(path_in(name));
  return files;
}

std::vector<std::string> namesakes_of(const std::string& name) {
  const std::filesystem::path path = name;
  const std::string start = path.stem().string() + '.';
  const CPLStringList entries(
      VSIReadDir(path.has_parent_path() ? path.parent_path().c_str() : "."));
  std::vector<std::string> namesakes;
  for (int i = 0; i < entries.size(); ++i) {
    const std::string entry = entries[i];
    if ((entry + '.').starts_with(start) && entry != path.filename()) {
      namesakes.push_back(path.parent_path() / entry);
    }
  }
  return namesakes;
}

std::vector<std::string> rasters_among(std::vector<std::string> files) {
  std::map<std::string, std::vector<std::string>> read_from;
  std::set<std::string> parts;
  for (const std::string& file : files) {
    const Dataset raster = try_open(file);
    if (!raster) continue;
    const std::vector<std::string> listed = listed_files(raster.get());
    // Two mosaics may share their parts, and are still two rasters.
    read_from[file] = driver_name(raster.get()) == "VRT" ? std::vector{file} : listed;
    for (const std::string& part : listed) {
      if (part != file) parts.insert(part);
    }
  }
  std::erase_if(files, [&](const std::string& file) { return !read_from.contains(file); });
  const auto is_part = [&parts](const std::string& file) { return parts.contains(file); };
  if (!std::ranges::all_of(files, is_part)) std::erase_if(files, is_part);

  // Of the files that share one header, the largest holds the cells.
  std::ranges::stable_sort(files, std::greater{}, size_of_file);
  std::set<std::string> taken;
  std::vector<std::string> rasters;
  for (const std::string& file : files) {
    const std::vector<std::string>& own = read_from[file];
    if (std::ranges::any_of(own, [&](const std::string& f) { return taken.contains(f); })) continue;
    taken.insert(own.begin(), own.end());
    rasters.push_back(file);
  }
  std::ranges::sort(rasters);
  return rasters;
}

Dataset open_by_header(const std::string& header) {
  const auto is_header = [name =
                              std::filesystem::path(header).filename()](const std::string& file) {
    return std::filesystem::path(file).filename() == name;
  };
  std::vector<std::string> namesakes = namesakes_of(header);
  std::ranges::stable_sort(namesakes, std::greater{}, size_of_file);
  Dataset best;
  for (const std::string& file : namesakes) {
    Dataset raster = try_open(file);
    if (!raster || std::ranges::none_of(listed_files(raster.get()), is_header)) continue;
    // Any namesake can borrow a raw raster's header, so the one of the right size is preferred.
    if (!borrows_a_header(raster.get(), file)) return raster;
    if (!best) best = std::move(raster);
  }
  if (!best) return nullptr;
  const std::string likeliest = GDALGetDescription(best.get());
  throw InputError(
      fmt::format("'{}' only describes a raster; name the file of its cells, which "
                  "may be '{}'",
                  header, likeliest));
}

void throw_choices(const std::string& name, const std::string& holds,
                   const std::vector<std::string>& choices) {
  constexpr std::size_t kMostListed = 20;
  std::string message = fmt::format("'{}' holds {}; name one in place of the file:", name, holds);
  for (std::size_t i = 0; i < std::min(choices.size(), kMostListed); ++i) {
    message += fmt::format(" '{}'", choices[i]);
  }
  throw NotOpened(choices.size() > kMostListed ? message + " and more" : message, true);
}

}  // namespace quintet::raster::gdal
