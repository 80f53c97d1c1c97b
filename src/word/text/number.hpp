#pragma once

#include <array>
#include <string>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"
#include "quintet/word.hpp"

namespace quintet::notation {

inline constexpr std::array<Field, 2> kPositionFields{{{"N", {"n"}}, {"K", {"k"}}}};

/// A whole number written as `1000`, `1_000`, `1e18`, `2^199`, `2**199`, `10¹⁸` or `3*10^18+1`.
/// Throws: InputError; LimitError past `word::kMaxDigits`, before working the number out.
word::Number parse_big_number(const Text& text);

/// Such a number, or `inf` for the limit.
word::Row parse_row(const Text& text);

/// "inf", or the row's number in full.
std::string row_text(const word::Row& row);

}  // namespace quintet::notation
