#pragma once

#include <algorithm>
#include <limits>

namespace quintet::terrain {

template <class T>
T clamped_to(long double value) {
  return static_cast<T>(std::clamp<long double>(value, std::numeric_limits<T>::lowest(),
                                                std::numeric_limits<T>::max()));
}

template <class T>
constexpr T kAboveAll = std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity()
                                                             : std::numeric_limits<T>::max();

}  // namespace quintet::terrain
