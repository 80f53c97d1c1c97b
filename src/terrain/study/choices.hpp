#pragma once

// The names and defaults of the choices that both the command and Python offer.

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "quintet/terrain.hpp"

namespace quintet::study {

/// The contest's swimmer moves between sides, while hydrologists drain across corners too.
inline constexpr terrain::Neighbors kFloodNeighbors = terrain::Neighbors::four;
inline constexpr terrain::Neighbors kFillNeighbors = terrain::Neighbors::eight;

/// The names stand in the order of `terrain::Outlets`, and the first is the default.
inline constexpr std::array<std::string_view, 3> kOutletNames = {"nodata", "outer-nodata", "edge"};

/// The names that NumPy and JSON results use, in the order of `terrain::CellType`.
inline constexpr std::array<std::string_view, 10> kCellTypeNames = {
    "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"};

/// The value of `Choice` that has this name, which must be one of `names`.
template <class Choice>
Choice choice_named(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Choice>(std::ranges::find(names, name) - names.begin());
}

}  // namespace quintet::study
