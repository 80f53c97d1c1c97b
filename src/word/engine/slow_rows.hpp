#pragma once

#include <optional>
#include <vector>

#include "word/engine/grammar.hpp"

namespace quintet::word {

/// How often each uncoded letter occurs in some word.
using Counts = std::vector<Number>;

/// A little more than the longest answer has.
inline constexpr std::size_t kAnswerBits = kMaxAnswerDigits * 10 / 3;

/// What `counts` become in `rows` rows, with all that `spine` passes on its left on the way down.
/// Branching letters have no offspring here, and counts are cut off past `kAnswerBits`.
/// Requires: `rows` exceeds the count of letters.
Counts after_slow_rows(const Grammar& grammar, Counts counts, const Number& rows,
                       std::optional<Id> spine, const Control& control);

}  // namespace quintet::word
