#pragma once

#include <string>
#include <string_view>

#include "quintet/word.hpp"

namespace quintet::word {

std::string to_utf8(std::u32string_view word);

inline std::string to_utf8(Letter letter) { return to_utf8({&letter, 1}); }

/// The word in quotes for a message: shortened when long, with control characters spelled out.
std::string quoted(std::u32string_view word);

inline std::string quoted(Letter letter) { return quoted({&letter, 1}); }

/// The number in full up to `room` digits, and beyond that as its ends and its count of digits.
std::string brief(const Number& number, std::size_t room = 60);

/// Whether `number`, without its sign, has more than `digits` decimal digits.
bool longer_than(const Number& number, std::size_t digits);

}  // namespace quintet::word
