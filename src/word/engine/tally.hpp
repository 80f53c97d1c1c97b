#pragma once

#include <vector>

#include "word/engine/gauge.hpp"

namespace quintet::word {

/// How often each uncoded letter stands to the left of the descent's end. Exact for the letters to
/// which the gauge gives weight, as far as `kMaxAnswerDigits`.
/// Throws: LimitError if the counts are far past that.
std::vector<Number> letters_before(const Gauge& gauge, const Descent& descent,
                                   const Control& control);

/// The symbols that the gauge counts in row `row`.
/// Throws: LimitError past `kMaxAnswerDigits`.
Number row_length(const Gauge& gauge, const Number& row, const Control& control);

/// `extra` plus the weights of the counted letters.
/// Throws: LimitError past `kMaxAnswerDigits`.
Number total_weight(const Gauge& gauge, const std::vector<Number>& counts, std::size_t extra);

}  // namespace quintet::word
