#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::notation {

/// Whether `token` says "nothing here": null, None, nil, nullptr, NaN, NA, #N/A or --, in any case.
bool is_null(std::string_view token);

/// The nearest double to a decimal such as `-3`, `+2.` or `1e-4`, or to `inf`. Nothing if `token`
/// is no such number or is out of a double's range.
std::optional<double> parse_real(std::string_view token);

/// The value of a whole number such as `-3`, `+7` or `12.0`, if it is one and fits 64 signed bits.
std::optional<std::int64_t> parse_integer(std::string_view token);

/// As `parse_integer`, for a piece of `text`. `what` names it in the error: "a tile".
/// Throws: InputError.
std::int64_t read_integer(const Text& text, std::string_view token, std::string_view what);

}  // namespace quintet::notation
