#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quintet/word.hpp"

namespace quintet::notation {

/// The letters of one row around a symbol's ancestor.
struct Excerpt {
  static constexpr std::size_t kWidth = 32;

  word::Word letters{};
  std::vector<std::size_t> parents{};  ///< Of each letter, in the excerpt of the row above.
  std::size_t marked = 0;
  bool cut_left = false;
  bool cut_right = false;
};

struct TraceLine {
  std::string row;   ///< Its number, shortened, or "coded".
  std::string rule;  ///< The one that made the marked letter: "0 → 01".
  Excerpt excerpt;
  /// The symbols that the marked letter's siblings on the left grow into, and the sought symbol's
  /// position among those that it grows into itself. Nothing where that is past a limit.
  std::optional<word::Number> passed{};
  std::optional<word::Number> place{};
  std::size_t child = 0;  ///< The marked letter's index in the image of its parent.
};

/// A descent in the form that people read: all its rows, or the first and the last few.
struct Trace {
  std::string headline;  ///< "Symbol 5 of row 4 is 1".
  std::string system;    ///< "Rules 0=01,1=10, start 0".
  std::vector<TraceLine> lines{};
  std::size_t gap_before = 0;  ///< The line that rows are left out before; 0 for none.
  std::string gap{};           ///< "61 more rows".
};

/// Requires: `descent` leads to the symbol at `position`.
Trace trace_descent(const word::Sequence& sequence, const word::Row& row,
                    const word::Number& position, const word::Descent& descent);

/// Letters as UTF-8, with a visible sign for each control character, cut off after `most`.
std::string displayed(std::u32string_view letters, std::size_t most = Excerpt::kWidth);

/// A number in at most 20 or so characters; nothing as "?".
std::string displayed(const std::optional<word::Number>& number);

/// "Rules 0=01,1=10, start 0".
std::string system_summary(const word::System& system);

}  // namespace quintet::notation
