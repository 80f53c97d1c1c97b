#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::notation {

inline constexpr Field kBoardField{"BOARD", {"board"}};
inline constexpr Field kGoalField{"the goal", {"goal", "target", "board"}};

/// A rectangle of whole numbers, which may or may not be a board.
struct TileRows {
  int rows = 0;
  int columns = 0;
  std::vector<int> tiles{};
};

/// Reads brackets, `1 2 3/4 0 5`, a string of digits, a box, or a table with or without a size
/// line. A flat list of a square number of tiles is a square. The blank is 0, an empty cell, one of
/// `_ . - * x b -1 null`, or else the highest number.
/// Throws: InputError. LimitError as soon as there are more tiles than any board has.
/// Cost: linear.
TileRows read_tile_rows(const Text& text, const Warn& warn = {});

/// As `read_tile_rows`, for tiles that make a board.
puzzle::Board read_board(const Text& text, const Warn& warn = {});

/// `[[1,2,3],[4,0,5]]`.
std::string board_text(const puzzle::Board& board);

/// The goal called `last`, `first` or `snail`.
std::optional<puzzle::Goal> goal_named(std::string_view name);

struct BoardSize {
  int rows = 0;
  int columns = 0;
};

/// `3x4`, `3 4` or `3,4`; a single number is a square.
std::optional<BoardSize> parse_board_size(std::string_view text);

}  // namespace quintet::notation
