#pragma once

#include <string>

#include "word/text/trace.hpp"

namespace quintet::notation {

/// The descent as a table, in whole lines.
std::string explain_descent(const Trace& trace);

/// Whether it is the contest's: 0 → 01 and 1 → 10, from 0, with no coding.
bool is_default_system(const word::System& system);

/// The bits of `position` - 1, as the walk from row 1 down to `row`. `trace` gives the headline.
/// Requires: the default system, and that `row` holds `position`.
std::string explain_bits(const Trace& trace, const word::Number& row, const word::Number& position);

/// What a descent was made for.
enum class Query { symbol, slice, count, select };

/// The bits where they tell all, and else the descent and how it answers `query`. `row` is where
/// the descent ends.
std::string explain_query(Query query, const word::System& system, const Trace& trace,
                          const word::Number& row, const word::Number& position);

/// How the first rows grow toward `length`, which is that of `row` or nothing if it never ends.
std::string explain_length(const word::Sequence& sequence, const word::Row& row,
                           const std::optional<word::Number>& length);

}  // namespace quintet::notation
