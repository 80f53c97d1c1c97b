#pragma once

#include <optional>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// A descent and the letter that it ends on. Only its legs along a spine are repeated, and its
/// offset counts only the symbols that the length table counts.
struct Path {
  Descent descent;
  Id leaf = 0;
};

/// Whether the table counts ever more symbols in later rows. Requires: the rows have a limit.
bool is_endless(const LengthTable& table);

/// The path to symbol `rank`, from 0, of those that the table counts; nothing past the row's end.
/// Requires: the row exists.
std::optional<Path> locate(const LengthTable& table, const Row& row, Number rank,
                           const Control& control);

}  // namespace quintet::word
