#pragma once

#include <string_view>

#include "puzzle/engine/shape.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// The letter of each Move. The tile goes against the blank.
inline constexpr std::string_view kMoveLetters = "DRLU";

/// The steps of the blank that `moves` mean on `board`.
/// Throws: InputError, with its index, for a move that cannot be made.
Path path_of(const Board& board, std::string_view moves);

/// Fills in the tiles and moves that `path` means on `board`.
void write_moves(const Board& board, const Path& path, Solution& solution);

/// A player's moves with the tiles that they move, though they need not lead to any goal.
/// Throws: as `path_of`.
Solution record_of(const Board& board, std::string_view moves);

}  // namespace quintet::puzzle
