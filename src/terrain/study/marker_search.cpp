#include "terrain/study/marker_search.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "common/core/parallel.hpp"
#include "terrain/study/cell_limits.hpp"

namespace quintet::terrain {
namespace {

/// Every usual marker lies at least twice as deep, so no higher cell bears on the warning.
constexpr double kHalfwayToMarkers = -4999;

/// Whether a cell is below `bound` and is neither of two values. It has no branch, so that the
/// compiler uses vectors.
template <class T>
bool has_other_below(std::span<const T> cells, T bound, T one, T another) {
  using Flag = std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint32_t>;
  Flag found = 0;
  for (const T cell : cells) {
    found |= static_cast<Flag>((cell < bound) & (cell != one) & (cell != another));
  }
  return found != 0;
}

bool is_usual_marker(double value) {
  constexpr std::array<double, 7> kUsual = {-9999,   -32767,      -32768,     -99999,
                                            -999999, -2147483647, -2147483648};
  return std::ranges::find(kUsual, value) != kUsual.end() ||
         (value <= -1e30 && std::isfinite(value));
}

}  // namespace

void UndeclaredMarkerSearch::observe(const GridView& cells) {
  type_ = cells.encoding().type;
  std::visit(
      [&]<class T>(T) {
        if constexpr (std::is_signed_v<T> && sizeof(T) > 1) observe_as<T>(cells);
      },
      zero_of(type_));
}

void UndeclaredMarkerSearch::observe(const GridView& cells, const Control& control) {
  constexpr std::size_t kCellsWorthAThread = 1 << 20;
  const Shape shape = cells.shape();
  std::vector<UndeclaredMarkerSearch> bands(std::min<std::size_t>(
      {thread_count(control), shape.cells() / kCellsWorthAThread, shape.rows}));
  if (bands.size() < 2) {
    observe(cells);
    return;
  }
  const auto search_band = [&](std::size_t band) {
    const std::size_t first = shape.rows * band / bands.size();
    const std::size_t end = shape.rows * (band + 1) / bands.size();
    bands[band].observe(cells.part({{first, 0}, {end - first, shape.columns}}));
  };
  with_threads(control, [&] { tbb::parallel_for(std::size_t{0}, bands.size(), search_band); });
  for (const UndeclaredMarkerSearch& band : bands) merge(band);
}

template <class T>
void UndeclaredMarkerSearch::observe_as(const GridView& grid) {
  const auto& nodata = grid.encoding().nodata;
  const T hole = nodata ? std::get<T>(*nodata) : kAboveAll<T>;
  const MaskView mask = grid.valid();
  for (std::size_t row = 0; row < grid.shape().rows; ++row) {
    const std::span cells(static_cast<const T*>(grid.cells()) + row * grid.stride(),
                          grid.shape().columns);
    // Few rows change the two lowest values, and the others are passed over quickly.
    const T bound = clamped_to<T>(std::min(next_lowest_, kHalfwayToMarkers));
    if (!has_other_below(cells, bound, hole, clamped_to<T>(lowest_))) continue;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_hidden = mask.bytes != nullptr && mask.bytes[row * mask.stride + i] == 0;
      if (cells[i] < bound && cells[i] != hole && !is_hidden) add(static_cast<double>(cells[i]));
    }
  }
}

void UndeclaredMarkerSearch::merge(const UndeclaredMarkerSearch& other) {
  if (other.lowest_ < lowest_) type_ = other.type_;
  add(other.lowest_);
  add(other.next_lowest_);
}

void UndeclaredMarkerSearch::add(double value) {
  if (value == lowest_) return;
  next_lowest_ = std::min(next_lowest_, std::max(value, lowest_));
  lowest_ = std::min(lowest_, value);
}

std::optional<std::string> UndeclaredMarkerSearch::warning(std::string_view title,
                                                           std::string_view option) const {
  if (!is_usual_marker(lowest_) || next_lowest_ <= lowest_ / 2) return std::nullopt;
  const std::string value = type_ == CellType::float32 ? fmt::to_string(static_cast<float>(lowest_))
                                                       : fmt::to_string(lowest_);
  return fmt::format(
      "{0} has cells of {1}, far below all others, which are read as heights; if they mean no "
      "data, add {2}{1}",
      title, value, option);
}

}  // namespace quintet::terrain
