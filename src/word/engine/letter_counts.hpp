#pragma once

#include <vector>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// How often each uncoded letter stands to the left of the descent's end (the prefix's Parikh
/// vector). It is exact for the letters that have weight, as far as `kMaxAnswerDigits`.
/// Throws: LimitError if the counts are far past that.
std::vector<Number> letters_before(const LengthTable& table, const Descent& descent,
                                   const Control& control);

/// The symbols that the table counts in row `row`.
/// Throws: LimitError past `kMaxAnswerDigits`.
Number row_length(const LengthTable& table, const Number& row, const Control& control);

/// `extra` plus the weights of the counted letters.
/// Throws: LimitError past `kMaxAnswerDigits`.
Number total_weight(const LengthTable& table, const std::vector<Number>& counts, std::size_t extra);

}  // namespace quintet::word
