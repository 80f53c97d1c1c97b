#include "terrain/study/cell_meaning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "common/text/text.hpp"
#include "terrain/study/cell_limits.hpp"

namespace quintet::terrain {
namespace {

constexpr long double kEndless = std::numeric_limits<long double>::infinity();

CellType with_declared_sign(CellType type, std::string_view cf_unsigned) {
  const bool is_unsigned = notation::equal_ignoring_case(cf_unsigned, "true");
  if (!is_unsigned && !notation::equal_ignoring_case(cf_unsigned, "false")) return type;
  return std::visit(
      [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>) {
          return is_unsigned ? type_of(std::make_unsigned_t<T>{})
                             : type_of(std::make_signed_t<T>{});
        }
        return type;
      },
      zero_of(type));
}

/// An attribute keeps the sign that the file stores, so a marker of -1 means an unsigned 255.
/// GDAL likewise gives the nodata value of signed bytes without its sign.
template <class T>
long double with_sign_of(long double value, const Declaration& declared) {
  if constexpr (std::is_integral_v<T>) {
    if (declared.cf_unsigned.empty() && !std::is_same_v<T, std::int8_t>) return value;
    const long double span = std::ldexp(1.0L, 8 * sizeof(T));
    if (std::is_unsigned_v<T> && value < 0 && value >= -span / 2) return value + span;
    if (std::is_signed_v<T> && value >= span / 2 && value < span) return value - span;
  }
  return value;
}

long double nearest_float16(long double value) {
  constexpr int kFractionBits = 10;
  constexpr int kLeastExponent = -14;
  if (value == 0 || !std::isfinite(value)) return value;
  const int last_bit = std::max(std::ilogb(value), kLeastExponent) - kFractionBits;
  return std::ldexp(std::nearbyint(std::ldexp(value, -last_bit)), last_bit);
}

/// The cells that match a floating-point marker. GDAL's mask band takes those that differ from it
/// by less than two float32 epsilons of their sum. Headers round values such as -3.4028235e38 in
/// many ways, so those get a wider berth.
template <class T>
std::pair<long double, long double> cells_matching(long double marker) {
  if (marker == 0) return {0, 0};
  const long double size = clamped_to<T>(std::abs(marker));
  const long double slack = size > 1e30L ? 5e-6L : 2.0L * std::numeric_limits<float>::epsilon();
  const long double near = size * (1 - slack) / (1 + slack);
  const long double far = size * (1 + slack) / (1 - slack);
  auto low = static_cast<T>(near);
  T high = clamped_to<T>(far);
  if (low <= near) low = std::nextafter(low, std::numeric_limits<T>::max());
  if (high >= far) high = std::nextafter(high, T{0});
  const long double end = far > std::numeric_limits<T>::max() ? kEndless : high;
  return marker > 0 ? std::pair<long double, long double>(low, end)
                    : std::pair<long double, long double>(-end, -low);
}

}  // namespace

CellMeaning::CellMeaning(const Declaration& declared)
    : type_(with_declared_sign(declared.type, declared.cf_unsigned)) {
  std::visit(
      [&]<class T>(T) {
        add_markers<T>(declared);
        add_limits<T>(declared);
      },
      zero_of(type_));
}

template <class T>
void CellMeaning::add_markers(const Declaration& declared) {
  for (long double marker : declared.markers) {
    marker = declared.was_float16 ? nearest_float16(marker) : with_sign_of<T>(marker, declared);
    if constexpr (std::is_floating_point_v<T>) {
      if (!nodata_) nodata_ = std::isfinite(marker) ? clamped_to<T>(marker) : marker;
      if (!std::isnan(marker)) gaps_.push_back(cells_matching<T>(marker));
    } else if (!std::isnan(marker) && clamped_to<T>(marker) == marker) {
      if (!nodata_) nodata_ = marker;
      if (marker != nodata_) gaps_.emplace_back(marker, marker);
    }
  }
}

template <class T>
void CellMeaning::add_limits(const Declaration& declared) {
  const bool ranged = declared.valid_range.size() == 2;
  long double low = ranged ? declared.valid_range[0] : declared.valid_min.value_or(-kEndless);
  long double high = ranged ? declared.valid_range[1] : declared.valid_max.value_or(kEndless);
  const bool packed = std::is_integral_v<T> && (declared.scale != 1 || declared.offset != 0);
  const bool fractional = low != std::trunc(low) || high != std::trunc(high);
  if (packed && (declared.limits_are_floating || fractional)) {
    low = std::round((low - declared.offset) / declared.scale);
    high = std::round((high - declared.offset) / declared.scale);
    if (declared.scale < 0) std::swap(low, high);
  } else if (!declared.cf_unsigned.empty()) {
    low = with_sign_of<T>(low, declared);
    high = with_sign_of<T>(high, declared);
  }
  if (!(low <= high)) return;  // GDAL, too, ignores a range that holds nothing.
  if constexpr (std::is_floating_point_v<T>) {
    if (low > -kEndless) {
      gaps_.emplace_back(-kEndless, std::nextafter(clamped_to<T>(low), -kAboveAll<T>));
    }
    if (high < kEndless) {
      gaps_.emplace_back(std::nextafter(clamped_to<T>(high), kAboveAll<T>), kEndless);
    }
  } else {
    constexpr long double kLowest = std::numeric_limits<T>::lowest();
    constexpr long double kHighest = std::numeric_limits<T>::max();
    if (low > kLowest) gaps_.emplace_back(kLowest, clamped_to<T>(std::ceil(low) - 1));
    if (high < kHighest) gaps_.emplace_back(clamped_to<T>(std::floor(high) + 1), kHighest);
    if (!nodata_ && !gaps_.empty()) nodata_ = low > kLowest ? kLowest : kHighest;
  }
}

void CellMeaning::normalize(void* cells, std::size_t count) const {
  std::visit(
      [&]<class T>(T) {
        const T hole = std::is_floating_point_v<T> ? std::numeric_limits<T>::quiet_NaN()
                                                   : static_cast<T>(nodata_.value_or(0));
        for (const auto& gap : gaps_) {
          const auto low = static_cast<T>(gap.first);
          const auto high = static_cast<T>(gap.second);
          for (T& cell : std::span(static_cast<T*>(cells), count)) {
            cell = ((cell >= low) & (cell <= high)) ? hole : cell;
          }
        }
      },
      zero_of(type_));
}

}  // namespace quintet::terrain
