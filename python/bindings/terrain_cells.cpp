// What stored cells mean: which of them have no data, and which heights colours stand for.

#include <nanobind/stl/variant.h>

#include <cstring>
#include <type_traits>

#include "terrain.hpp"
#include "terrain/engine/typed_row.hpp"
#include "terrain/study/cell_meaning.hpp"
#include "terrain/study/colour_heights.hpp"
#include "terrain/study/marker_search.hpp"

namespace quintet::python {
namespace {

using terrain::CellMeaning;
using terrain::UndeclaredMarkerSearch;

/// Python's ints are taken as integers, since a double would round those of 64 bits.
using ExactNumbers = std::vector<std::variant<std::int64_t, std::uint64_t, double>>;

std::vector<long double> widened(const ExactNumbers& numbers) {
  std::vector<long double> wide;
  wide.reserve(numbers.size());
  for (const auto& number : numbers) {
    wide.push_back(std::visit([](auto value) -> long double { return value; }, number));
  }
  return wide;
}

std::optional<terrain::Height> nodata_cell(const CellMeaning& meaning) {
  if (!meaning.nodata()) return std::nullopt;
  return std::visit(
      [&]<class T>(T) -> terrain::Height { return static_cast<T>(*meaning.nodata()); },
      zero_of(meaning.type()));
}

/// Sets `valid` where a cell has data, and returns whether `meaning` hides a cell that `grid` alone
/// does not. The caller's cells may not be changed, so each row is normalized in a copy.
template <class T>
bool find_data_in(const CellMeaning& meaning, const terrain::GridView& grid, std::uint8_t* valid) {
  const std::size_t columns = grid.shape().columns;
  std::vector<T> copy(columns);
  const terrain::GridView normal(copy.data(), {1, columns}, grid.encoding());
  std::uint8_t hides_more = 0;
  for (std::size_t row = 0; row < grid.shape().rows; ++row, valid += columns) {
    std::copy_n(static_cast<const T*>(grid.cells()) + row * grid.stride(), columns, copy.data());
    meaning.normalize(copy.data(), columns);
    const terrain::TypedRow<T> before(grid, row);
    const terrain::TypedRow<T> after(normal, 0);
    for (std::size_t column = 0; column < columns; ++column) {
      const std::uint8_t had_data = before.has_data(column);
      const std::uint8_t has_data = had_data & std::uint8_t{after.has_data(column)};
      valid[column] = has_data;
      hides_more |= had_data ^ has_data;
    }
  }
  return hides_more != 0;
}

bool find_data(const CellMeaning& meaning, const Grid& grid, const Target& valid) {
  auto* const bytes = static_cast<std::uint8_t*>(valid.data());
  return std::visit([&]<class T>(T) { return find_data_in<T>(meaning, grid.view, bytes); },
                    zero_of(meaning.type()));
}

// A search travels between Dask's workers as its bytes.
static_assert(std::is_trivially_copyable_v<UndeclaredMarkerSearch>);

UndeclaredMarkerSearch search_from(const nb::bytes& bytes) {
  UndeclaredMarkerSearch search;
  std::memcpy(static_cast<void*>(&search), bytes.data(), std::min(bytes.size(), sizeof search));
  return search;
}

void bind_marker_search(nb::module_& module) {
  module.def("search_markers", [](const Grid& grid, unsigned threads) {
    UndeclaredMarkerSearch search;
    run_unlocked(threads, [&](const Control& control) { search.observe(grid.view, control); });
    return nb::bytes(&search, sizeof search);
  });
  module.def("merge_searches", [](const std::vector<nb::bytes>& parts) {
    UndeclaredMarkerSearch search;
    for (const nb::bytes& part : parts) search.merge(search_from(part));
    return nb::bytes(&search, sizeof search);
  });
  module.def("marker_warning", [](const nb::bytes& search) {
    return search_from(search).warning("the grid", "nodata=");
  });
}

using Pixels = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

void decode_pixels(std::string_view encoding, const Pixels& pixels, const Target& heights) {
  terrain::decode_colours(terrain::colour_encoding_named(encoding), {pixels.data(), pixels.size()},
                          pixels.shape(2), {static_cast<float*>(heights.data()), heights.size()});
}

}  // namespace

void bind_terrain_cells(nb::module_& module) {
  const auto exact = nb::arg().noconvert();
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<CellMeaning>(module, "CellMeaning")
      .def("__init__",
           [](CellMeaning* meaning, std::string_view type, bool was_float16, std::string sign,
              const ExactNumbers& markers, const ExactNumbers& valid_range,
              bool limits_are_floating, double scale, double offset) {
             new (meaning) CellMeaning({.type = type_named(type),
                                        .was_float16 = was_float16,
                                        .cf_unsigned = std::move(sign),
                                        .markers = widened(markers),
                                        .valid_range = widened(valid_range),
                                        .limits_are_floating = limits_are_floating,
                                        .scale = scale,
                                        .offset = offset});
           })
      .def_prop_ro("type", [](const CellMeaning& meaning) { return name_of(meaning.type()); })
      .def_prop_ro("nodata",
                   [](const CellMeaning& meaning) { return number_of(nodata_cell(meaning)); })
      .def_prop_ro("is_plain", &CellMeaning::is_plain)
      .def("find_data", find_data, nb::arg(), exact, without_gil);
  bind_marker_search(module);
  module.attr("COLOUR_ENCODINGS") =
      std::vector(terrain::kColourEncodings.begin(), terrain::kColourEncodings.end());
  module.def("decode_colours", decode_pixels, nb::arg(), exact, exact, without_gil);
}

}  // namespace quintet::python
