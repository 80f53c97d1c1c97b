#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quintet/control.hpp"
#include "terrain/gis/cells.hpp"
#include "terrain/study/affine.hpp"
#include "terrain/study/colour_heights.hpp"

namespace quintet::raster {

/// The most cells that a raster may have.
inline constexpr std::uint64_t kMaxCells = std::uint64_t{1} << 40;

/// All about one band but its cells. In memory a cell has no data when it is NaN (floating-point
/// types), equals `nodata` (whole-number types), or has a 0 in the mask (`masked`).
struct Layout {
  Shape shape;
  CellType type = CellType::float64;
  std::optional<Number> nodata{};  ///< Fits `type`.
  bool masked = false;             ///< Only for whole numbers with no `nodata`.
  double scale = 1;                ///< A height is its cell times `scale`, plus `offset`.
  double offset = 0;
  std::optional<Affine> transform{};  ///< It gives easting or longitude first, in any file.

  /// What the engine must know to read the cells. Floating-point ones need no nodata value.
  [[nodiscard]] terrain::Encoding encoding() const {
    terrain::Encoding encoding{.type = type, .reversed = scale < 0};
    if (nodata && !is_floating(type)) {
      with_cell_type(type, [&]<class T>(T) { encoding.nodata = static_cast<T>(*nodata); });
    }
    return encoding;
  }

  [[nodiscard]] Point size() const {
    return {static_cast<double>(shape.columns), static_cast<double>(shape.rows)};
  }
};

/// One band of an open raster. Any thread may call it.
class Reader {
 public:
  virtual ~Reader() = default;

  [[nodiscard]] virtual const Layout& layout() const = 0;

  /// The unit in which the file is decoded. Reading any cell of a block costs the whole block.
  [[nodiscard]] virtual Shape block() const = 0;

  /// The bytes that GDAL's cache takes for each cell, other bands and masks included.
  [[nodiscard]] virtual std::size_t cached_cell_bytes() const = 0;

  /// Each stores a window row by row, with no gaps. `valid` gets 0 where a mask hides the cell.
  /// Throws: IoError if the file is cut or damaged.
  virtual void read(const Window& window, void* cells) = 0;
  virtual void read_valid(const Window& window, std::uint8_t* valid) = 0;

  /// Every file that the raster is read from: its own first, then sidecars and a mosaic's parts.
  /// A Zarr store is given as its folder.
  [[nodiscard]] virtual const std::vector<std::filesystem::path>& files() const = 0;

  /// Whether it names a coordinate reference system. The next two need one.
  [[nodiscard]] virtual bool has_crs() const = 0;

  /// Turns WGS 84 longitudes and latitudes into the raster's own coordinates, or back. A point
  /// with no image becomes NaN. On another planet, the degrees are that planet's own.
  /// Throws: InputError if the two systems cannot be related.
  virtual void from_lonlat(std::span<Point> points) = 0;
  virtual void to_lonlat(std::span<Point> points) = 0;

  /// Whether its own coordinates are degrees of longitude and latitude.
  [[nodiscard]] virtual bool is_geographic() const = 0;

  /// What its own coordinates measure.
  [[nodiscard]] virtual MapUnits map_units() const = 0;

  /// The name of the unit that it declares for its heights, or "".
  [[nodiscard]] virtual std::string height_unit() const = 0;

  /// False only if both have a coordinate reference system, and those differ on the map.
  [[nodiscard]] virtual bool shares_crs_with(const Reader& other) const = 0;
};

struct ReadOptions {
  std::optional<int> band{};       ///< From 1. Without it the first, with a warning of any others.
  std::optional<Number> nodata{};  ///< One more stored value that means no data.
  std::optional<terrain::ColourEncoding> encoding{};
  bool is_text = false;        ///< The file is lines of text, so it is no raw cells.
  bool may_be_points = false;  ///< GDAL may take it for x y z points, whatever its name.
};

/// GDAL could not open the file, which may still be a table or an archive.
class NotOpened : public InputError {
 public:
  NotOpened(const std::string& message, bool identified)
      : InputError(message), is_identified(identified) {}

  bool is_identified;  ///< Whether some format claims the file, so that it is likely damaged.
};

/// Opens a local raster. `name` is a path, that of a raster's header, or one of GDAL's names for a
/// part of a file. It looks into an archive where the format can be read in place.
/// Throws: NotOpened. InputError if it is no raster of heights, or needs the network.
///         IoError if it is cut or damaged, or GDAL cannot be loaded. LimitError past kMaxCells.
std::unique_ptr<Reader> open(const std::string& name, const ReadOptions& options,
                             const Control& control);

struct Unpacked {
  std::string name;    ///< What to open now.
  std::string member;  ///< GDAL's name for the file in the archive.
  std::filesystem::path copy{};
  std::filesystem::path archive{};
};

/// If `name` is a .zip, .tar or .gz, or GDAL's name for something in one, copies that file and its
/// sidecars into `folder`.
/// Throws: InputError if the archive holds several rasters or tables. IoError.
std::optional<Unpacked> unpack(const std::string& name, const std::filesystem::path& folder,
                               const Control& control);

/// Bounds the memory in which GDAL keeps decoded blocks, for all rasters together.
void limit_block_cache(std::uint64_t bytes);

}  // namespace quintet::raster
