#pragma once

#include <nanobind/ndarray.h>

#include "bindings.hpp"
#include "quintet/terrain.hpp"
#include "quintet/terrain/tiles.hpp"
#include "terrain/study/footprint.hpp"
#include "terrain/study/levels.hpp"

/// In Python, a point is a tuple of x and y.
template <>
struct nanobind::detail::type_caster<quintet::raster::Point> {
  NB_TYPE_CASTER(quintet::raster::Point, const_name("tuple[float, float]"))
  using Pair = make_caster<std::pair<double, double>>;

  bool from_python(handle given, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    Pair pair;
    if (!pair.from_python(given, flags, cleanup)) return false;
    std::tie(value.x, value.y) = std::move(pair).operator std::pair<double, double>();
    return true;
  }

  static handle from_cpp(Value point, rv_policy policy, cleanup_list* cleanup) noexcept {
    return Pair::from_cpp(std::pair(point.x, point.y), policy, cleanup);
  }
};

namespace quintet::python {

using Index = std::pair<std::uint64_t, std::uint64_t>;
using Cells = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Flags = std::optional<nb::ndarray<const bool, nb::ndim<2>, nb::c_contig, nb::device::cpu>>;
using Target = nb::ndarray<nb::ndim<2>, nb::c_contig, nb::device::cpu>;

inline terrain::Cell cell_at(Index index) { return {index.first, index.second}; }
inline Index index_of(terrain::Cell cell) { return {cell.row, cell.column}; }

inline terrain::Shape shape_at(Index shape) { return {shape.first, shape.second}; }

inline std::vector<terrain::Cell> cells_at(const std::vector<Index>& indices) {
  std::vector<terrain::Cell> cells;
  cells.reserve(indices.size());
  for (const Index& index : indices) cells.push_back(cell_at(index));
  return cells;
}

inline terrain::MaskView mask_of(const Flags& flags) {
  return {flags ? reinterpret_cast<const std::uint8_t*>(flags->data()) : nullptr};
}

/// The cells of an array that the Python layer has made with this type.
template <class Value>
std::span<Value> span_of(const Target& array) {
  return {static_cast<Value*>(array.data()), array.size()};
}

/// `Packet` is `Summary` or `Border`.
template <class Packet>
Packet packet_of(const std::optional<nb::bytes>& bytes) {
  if (!bytes) return {};
  const auto* first = static_cast<const std::byte*>(bytes->data());
  return {{first, first + bytes->size()}};
}

template <class Packet>
nb::bytes bytes_of(const Packet& packet) {
  return nb::bytes(packet.bytes.data(), packet.bytes.size());
}

inline std::vector<terrain::Summary> summaries_of(const std::vector<nb::bytes>& parts) {
  std::vector<terrain::Summary> summaries;
  summaries.reserve(parts.size());
  for (const nb::bytes& part : parts) summaries.push_back(packet_of<terrain::Summary>(part));
  return summaries;
}

/// A shape as Python holds it: its points, its lines and its polygons.
using Parts =
    std::tuple<std::vector<study::Point>, std::vector<study::Line>, std::vector<study::Polygon>>;
Parts parts_of(study::Geometry geometry);

/// A `study::Rasterizer` that calls rasterio. It takes the GIL.
void rasterize(const study::Geometry& geometry, bool all_touched, terrain::Shape shape,
               std::uint8_t* cells);

/// A dict for each row.
nb::list rows_of(const study::Table& table);

/// The cell type that NumPy calls `name`, and the reverse.
terrain::CellType type_named(std::string_view name);
std::string_view name_of(terrain::CellType type);

/// `height` as an int or a float, or None.
nb::object number_of(const std::optional<terrain::Height>& height);

/// A view that keeps its arrays alive.
struct Grid {
  Grid(const Cells& heights, std::string_view type, const std::optional<nb::bytes>& nodata,
       const Flags& with_data, double scale, double offset);

  Cells cells;
  Flags valid;
  notation::Units units;
  terrain::GridView view;
};

/// Sources or sinks that keep their mask alive.
struct BoundSources {
  BoundSources(const std::vector<Index>& cells, bool edge, bool nodata, Flags marked);

  Flags flags;
  terrain::Sources sources;
};

}  // namespace quintet::python
