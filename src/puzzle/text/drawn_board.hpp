#pragma once

#include <string_view>
#include <vector>

namespace quintet::notation {

/// The cells of a board that is no table of numbers, as pieces of its text.
struct DrawnBoard {
  std::vector<std::vector<std::string_view>> rows{};
  /// The text can be nothing else, so a fault in it is reported and no other reading is tried.
  bool is_certain = false;
};

/// Splits a board that stands in a box, has a character for each tile (`413726580`), or has letters
/// among its tiles. Gives no rows for any other text, or if there are more than `most_cells`.
DrawnBoard split_drawn_board(std::string_view text, std::size_t most_cells);

/// Whether `token` stands for the blank on any board. `b` does not, since it may be eleven.
bool is_blank_mark(std::string_view token);

constexpr bool is_hex_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'f'; }

/// Trimmed, and without a `#` or `//` comment.
std::string_view without_comment(std::string_view line);

}  // namespace quintet::notation
