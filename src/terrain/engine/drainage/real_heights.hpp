#pragma once

#include <cstring>
#include <limits>
#include <type_traits>
#include <variant>
#include <vector>

#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

/// The narrowest floating-point type that holds every value of `Number`.
template <class Number>
using RealFor = std::conditional_t<
    std::numeric_limits<Number>::digits <= std::numeric_limits<float>::digits, float,
    std::conditional_t<std::numeric_limits<Number>::digits <= std::numeric_limits<double>::digits,
                       double, long double>>;

/// Calls `work` with a zero of the `RealFor` a cell type.
template <class Work>
auto with_real_for(CellType type, Work work) {
  return std::visit([&]<class Number>(Number) { return work(RealFor<Number>{}); }, zero_of(type));
}

/// Stores `count` cells of a row, from `first` on, so that greater is higher and no data is NaN.
/// Requires: `Real` is `RealFor` the grid's cell type.
template <class Real>
void load_reals(const GridView& grid, Cell first, std::size_t count, Real* __restrict reals) {
  constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();
  const Encoding& encoding = grid.encoding();
  const std::byte* cells = address_of(grid, first);
  const auto load = [&]<class Number>(Number) {
    if constexpr (std::is_same_v<RealFor<Number>, Real>) {
      const Real sign = encoding.reversed ? -1 : 1;
      const Real nodata = encoding.nodata ? sign * std::get<Number>(*encoding.nodata) : kNan;
      for (std::size_t i = 0; i < count; ++i) {
        Number number = 0;
        std::memcpy(&number, cells + i * sizeof number, sizeof number);
        const Real height = sign * number;
        reals[i] = height == nodata ? kNan : height;
      }
    }
  };
  std::visit(load, zero_of(encoding.type));
  if (grid.valid().bytes == nullptr) return;
  const std::uint8_t* valid = mask_from(grid.valid(), grid.shape().columns, first).bytes;
  for (std::size_t i = 0; i < count; ++i) reals[i] = valid[i] != 0 ? reals[i] : kNan;
}

/// Stores a row's numbers as the grid holds them, with NaN for no data.
inline void load_stored_row(const GridView& grid, std::uint64_t row, double* numbers) {
  with_real_for(grid.encoding().type, [&]<class Real>(Real) {
    std::vector<Real> reals(grid.shape().columns);
    load_reals(grid, {row, 0}, reals.size(), reals.data());
    const double sign = grid.encoding().reversed ? -1 : 1;
    for (const Real real : reals) *numbers++ = sign * static_cast<double>(real);
  });
}

}  // namespace quintet::terrain
