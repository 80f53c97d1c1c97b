#pragma once

#include <optional>

#include "word/engine/gauge.hpp"

namespace quintet::word {

/// A descent, in which only legs along a spine are repeated, and the letter it ends on. Its offset
/// counts only the symbols that the gauge does.
struct Path {
  Descent descent;
  Id leaf = 0;
};

/// Whether the gauge counts ever more symbols in later rows. Requires: the rows have a limit.
bool is_endless(const Gauge& gauge);

/// The path to symbol `rank`, from 0, of those that the gauge counts; nothing past the row's end.
/// Requires: the row exists.
std::optional<Path> locate(const Gauge& gauge, const Row& row, Number rank, const Control& control);

}  // namespace quintet::word
