#pragma once

#include <cstddef>
#include <string_view>

namespace quintet::notation {

struct Compaction {
  std::size_t read = 0;
  std::size_t written = 0;
  std::size_t line_ends = 0;

  bool operator==(const Compaction&) const = default;
};

/// Copies a lane's letters to `out` and drops white space, up to the first byte that is neither.
/// Requires: `out` has room for all of `text`, and does not overlap it.
Compaction compact_letters(std::string_view text, char* out);

}  // namespace quintet::notation
