#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "quintet/word.hpp"

namespace quintet::notation {

/// A stretch of a row, and how it is to be written.
struct Slice {
  word::Row row;
  word::Number first;
  word::Number length;
  std::string separator;      ///< It goes between symbols.
  bool is_empty_row = false;  ///< Such a row has no position at which a slice could begin.
};

/// The slice that is all of `row`.
/// Throws: InputError for a limit that never ends, and as `Sequence::size` does.
Slice whole_row(const word::Sequence& sequence, const word::Row& row, std::string separator,
                const Control& control);

/// Passes the slice's text to `sink`, a piece at a time. Throws: as `Sequence::slice` does.
void write_slice(const word::Sequence& sequence, const Slice& slice,
                 const std::function<void(std::string_view)>& sink, const Control& control);

}  // namespace quintet::notation
