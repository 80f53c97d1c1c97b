#pragma once

#include <string_view>
#include <vector>

#include "common/text/text.hpp"
#include "terrain/study/points.hpp"

namespace quintet::notation {

struct GivenPair {
  GivenPoint from;
  GivenPoint to;
  std::string_view source;  ///< Where its row begins: a piece of the text, for errors to point at.
};

/// Reads a table whose header names from_row, from_col, to_row and to_col, or the same with x and y
/// or with lon and lat. Titles, empty rows and other columns are ignored.
/// Throws: InputError if there is no such header, or a row lacks a point.
/// Cost: linear time and memory.
std::vector<GivenPair> read_pairs(const Text& text, const Warn& warn = {});

struct GivenGauge {
  GivenPoint point;
  std::string_view source;
};

/// `read_pairs` for one point a row, under row and col, x and y, or lon and lat.
std::vector<GivenGauge> read_gauges(const Text& text, const Warn& warn = {});

}  // namespace quintet::notation
