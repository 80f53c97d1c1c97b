#pragma once

#include <nanobind/ndarray.h>

#include "bindings.hpp"
#include "quintet/terrain.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::python {

using Index = std::pair<std::uint64_t, std::uint64_t>;
using Cells = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Flags = std::optional<nb::ndarray<const bool, nb::ndim<2>, nb::c_contig, nb::device::cpu>>;
using Target = nb::ndarray<nb::ndim<2>, nb::c_contig, nb::device::cpu>;

inline terrain::Cell cell_at(Index index) { return {index.first, index.second}; }
inline Index index_of(terrain::Cell cell) { return {cell.row, cell.column}; }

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

}  // namespace quintet::python
