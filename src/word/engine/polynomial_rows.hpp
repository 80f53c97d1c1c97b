#pragma once

#include <optional>
#include <vector>

#include "word/engine/grammar.hpp"

namespace quintet::word {

/// How often each uncoded letter occurs in some word.
using Counts = std::vector<Number>;

/// A few more bits than the longest allowed answer has.
inline constexpr std::size_t kAnswerBits = kMaxAnswerDigits * 10 / 3;

/// The counts `rows` rows further down, in closed form, with the left siblings that a descent along
/// `spine` passes. Branching letters get no children here, and counts stop at `kAnswerBits`.
/// Requires: `rows` exceeds the count of letters.
Counts after_polynomial_rows(const Grammar& grammar, Counts counts, const Number& rows,
                             std::optional<Id> spine, const Control& control);

}  // namespace quintet::word
