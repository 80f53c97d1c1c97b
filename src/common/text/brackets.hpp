#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::notation {

struct BracketShape {
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool flat = false;  ///< One list, `[1,2]`, as opposed to a list of rows, `[[1,2]]`.
};

/// Whether `text` is meant as a list in brackets, well formed or not.
bool is_bracketed(std::string_view text);

/// Reads a list, or a list of equally long lists, as JSON, Python, C++ or NumPy print them. Calls
/// `on_item` with each item in order: a piece of `text`, without its quotes.
/// Throws: InputError for unbalanced or deeper brackets, ragged rows, or a missing item.
/// Cost: linear time, constant memory.
BracketShape read_brackets(const Text& text, const std::function<void(std::string_view)>& on_item);

}  // namespace quintet::notation
