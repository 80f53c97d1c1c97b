#include "terrain/command/loading.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::cli {
namespace {

constexpr std::size_t kSniffedBytes = 1024;

/// These can pass for text: bare cells with no header, long headers in text, and lists of points.
bool has_raster_extension(const std::string& path) {
  constexpr std::array<std::string_view, 19> kExtensions = {
      ".hgt", ".bil", ".bip", ".bsq",  ".flt", ".img",  ".sdat", ".rst", ".xyz", ".dem",
      ".gxf", ".ers", ".tif", ".tiff", ".nc",  ".fits", ".mpr",  ".cub", ".lbl"};
  const std::string extension = std::filesystem::path(path).extension();
  return std::ranges::any_of(
      kExtensions, [&](auto known) { return notation::equal_ignoring_case(extension, known); });
}

bool begins_text_raster(std::string_view head) {
  head = notation::trim(head.substr(0, kSniffedBytes));
  const std::string_view word = head.substr(0, head.find_first_of(" \t\r\n"));
  constexpr std::array<std::string_view, 8> kWords = {
      "ncols", "nrows", "xllcorner", "xllcenter", "north:", "DSAA", "[general]", "PDS_VERSION_ID"};
  return word.starts_with("<?xml") || word.starts_with("<VRTDataset") ||
         (word.starts_with('<') && word.find('_') != std::string_view::npos) ||
         std::ranges::any_of(kWords,
                             [&](auto w) { return notation::equal_ignoring_case(word, w); });
}

bool begins_raster(std::string_view head) {
  head = head.substr(0, kSniffedBytes);
  if (notation::is_wide_text(head)) return false;
  const auto is_control = [](char c) {
    constexpr char kOldEndOfFile = 0x1A;
    return c >= 0 && c < ' ' && !notation::is_space(c) && c != kOldEndOfFile;
  };
  return std::ranges::any_of(head, is_control) || begins_text_raster(head);
}

/// As /vsizip/tiles.zip/a.tif or NETCDF:"sea.nc":z.
bool is_gdal_name(std::string_view name) {
  const std::string_view prefix = name.substr(0, name.find(':'));
  const auto in_driver_name = [](char c) {
    return (c >= 'A' && c <= 'Z') || notation::is_digit(c) || c == '_';
  };
  return name.starts_with("/vsi") || name.starts_with("vrt://") || name.starts_with("netcdf:") ||
         raster::holds_url(name) ||
         (prefix.size() > 1 && prefix.size() + 1 < name.size() && name[prefix.size() + 1] != ' ' &&
          !notation::is_digit(prefix[0]) && std::ranges::all_of(prefix, in_driver_name));
}

/// Whether the left and right edges of a raster are one meridian.
bool spans_the_globe(raster::Reader& raster) {
  const raster::Layout& layout = raster.layout();
  if (!layout.transform) return false;
  const raster::Point size = layout.size();
  std::array edges = {layout.transform->to_map({0.5, size.y / 2}),
                      layout.transform->to_map({size.x - 0.5, size.y / 2})};
  const auto span = [&] { return std::abs(edges[1].x - edges[0].x) * size.x / (size.x - 1); };
  const double nearly_all = 360 - 180 / size.x;
  if (size.x < 2 || span() < nearly_all) return false;
  if (!raster.has_crs()) {
    const double cell = span() / size.x;
    const double west = std::abs(edges[0].x);
    return span() < 360 + 1.5 * cell && (west <= cell || std::abs(west - 180) <= cell) &&
           std::abs(layout.transform->terms[3]) <= 90 + cell;
  }
  if (raster.is_geographic()) return true;
  constexpr double kNarrowestWorldMetres = 3e7;
  if (span() < kNarrowestWorldMetres) return false;
  raster.to_lonlat(edges);
  return span() >= nearly_all;
}

/// `shown_name` differs from `name` where that is a `spool`.
Grid open_raster_grid(const std::string& name, const std::string& shown_name, Descriptor spool,
                      const GridOptions& options, const Control& control) {
  raster::forbid_sockets();
  Grid grid(raster::open(name, options.band, control), shown_name, options.band.value_or(1),
            std::move(spool));
  options.memory.prepare(grid);
  if (spans_the_globe(*grid.raster())) {
    control.warn(fmt::format(
        "{} spans 360° of longitude, but grids do not wrap around: no water crosses its seam",
        grid.title()));
  }
  return grid;
}

/// GDAL seeks, so what came through a pipe goes into a nameless file first.
Grid open_spooled_raster(std::string_view bytes, const std::string& shown_name,
                         const GridOptions& options, const Control& control) {
  options.memory.require_room(2 * bytes.size(), "holding a raster that came through a pipe");
  Descriptor spool(memfd_create("raster", MFD_CLOEXEC));
  if (!spool || !write_all(spool.get(), bytes)) {
    throw IoError(fmt::format("cannot keep a copy of '{}': {}", shown_name,
                              std::generic_category().message(errno)));
  }
  const std::string name = fmt::format("/proc/self/fd/{}", spool.get());
  return open_raster_grid(name, shown_name, std::move(spool), options, control);
}

Grid parse_text_grid(const notation::Text& text, Origin origin, const GridOptions& options,
                     const Control& control) {
  constexpr std::uint64_t kPeakBytesPerCell = 32;
  const auto ends_cell = [](char c) { return c == ',' || c == ';' || notation::is_space(c); };
  options.memory.require_room(kPeakBytesPerCell * std::ranges::count_if(text.view(), ends_cell),
                              "reading a grid as text (a raster needs far less)");
  const notation::Text value = notation::split_fields(text, notation::kGridFields).front();
  return {notation::read_grid(value, control.on_warning), std::move(origin)};
}

Grid with_band_checked(Grid grid, const GridOptions& options) {
  if (grid.raster() == nullptr && options.band.value_or(1) != 1) {
    throw InputError(fmt::format("{} is text, and has no band {}", grid.title(), *options.band));
  }
  return grid;
}

}  // namespace

Grid load_grid_file(const std::string& name, const GridOptions& options, const Control& control) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  const bool regular = name != "-" && std::filesystem::is_regular_file(status);
  if (std::filesystem::is_directory(status) || (regular && has_raster_extension(name)) ||
      (!std::filesystem::exists(status) && is_gdal_name(name))) {
    return open_raster_grid(name, name, Descriptor(), options, control);
  }
  InputFile file(name);
  if (regular) {
    std::string head(kSniffedBytes, '\0');
    head.resize(file.read_at(0, head));
    if (begins_raster(head)) return open_raster_grid(name, name, Descriptor(), options, control);
  }
  options.memory.require_room(3 * file.size().value_or(0), "reading a grid as text");
  std::string bytes = file.read_rest();
  if (begins_raster(bytes)) return open_spooled_raster(bytes, name, options, control);
  const notation::Text text(std::move(bytes), file.name());
  if (begins_text_raster(text.view())) {
    control.warn(fmt::format("'{}' is not plain ASCII, so any .prj beside it is not read", name));
    return open_spooled_raster(text.view(), name, options, control);
  }
  return with_band_checked(parse_text_grid(text, {name}, options, control), options);
}

Grid load_grid(const Operands& operands, const GridOptions& options, const Control& control) {
  std::optional<Grid> grid;
  const auto read = [&](const notation::Text& text) {
    grid.emplace(parse_text_grid(text, {}, options, control));
  };
  if (operands.line) {
    read(*operands.line);
  } else if (operands.words.size() != 1) {
    read_operands(operands, {{notation::kGridFields[0], read}});
  } else if (const std::string& word = operands.words[0];
             is_gdal_name(word) || !read_if_instance(word, "GRID", read)) {
    return load_grid_file(word, options, control);
  }
  return with_band_checked(*std::move(grid), options);
}

}  // namespace quintet::cli
