#pragma once

#include <string>

#include "word/text/trace.hpp"

namespace quintet::notation {

/// The descent as a table, in whole lines.
std::string explain_descent(const Trace& trace);

/// How the first rows grow toward `length`, which is that of `row` or nothing if it never ends.
std::string explain_length(const word::Sequence& sequence, const word::Row& row,
                           const std::optional<word::Number>& length);

}  // namespace quintet::notation
