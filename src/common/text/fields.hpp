#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "common/text/text.hpp"

namespace quintet::notation {

/// One value of a problem's input, such as `{"V", {"V", "target"}}`.
struct Field {
  std::string_view label;                 ///< What usage lines and messages call it.
  std::array<std::string_view, 3> names;  ///< What the contest has called it; case is ignored.
};

/// The value of each of `fields`, in their order, from a whole input: the contest's line
/// (`Input: root = [2,1], V = 1`), or bare values separated by line ends, spaces or commas.
/// Values keep their quotes (see `unquote`). A lone field's bare value is the whole text.
/// Throws: InputError if a value is missing, repeated or unknown.
std::vector<Text> split_fields(const Text& input, std::span<const Field> fields);

}  // namespace quintet::notation
