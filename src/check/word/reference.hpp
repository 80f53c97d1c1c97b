#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace quintet::check {

/// The contest's problem: symbol `k` of row `n` under 0 -> 01, 1 -> 10.
/// Requires: 1 <= `k` <= 2^(`n` - 1).
int kth_grammar(int n, std::uint64_t k);

/// The image of each letter. A letter that is not here stands for itself.
using Substitution = std::map<char32_t, std::u32string>;

struct WordSystem {
  Substitution rules{};
  std::u32string start{};
  Substitution coding{};
};

/// `word` with every letter replaced by its image.
std::u32string substitute(const Substitution& substitution, const std::u32string& word);

/// Row `row`, from 1, written out and coded; nothing if a row on the way outgrows `most_letters`.
std::optional<std::u32string> expand_row(const WordSystem& system, std::size_t row,
                                         std::size_t most_letters);

}  // namespace quintet::check
