#include "puzzle/text/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/text/encoding.hpp"

namespace quintet::notation {

std::string run_length_moves(std::string_view moves) {
  std::string text;
  while (!moves.empty()) {
    const std::size_t run = std::min(moves.find_first_not_of(moves[0]), moves.size());
    text += moves[0];
    if (run > 1) text += std::to_string(run);
    moves.remove_prefix(run);
  }
  return text;
}

std::string read_moves(const Text& text) {
  constexpr std::string_view kBetweenMoves = " \t\n,;[]'\"";
  std::string moves;
  for (std::string_view rest = text.view(); !rest.empty();) {
    const std::string_view written = first_character(rest);
    rest.remove_prefix(written.size());
    if (kBetweenMoves.find(written) != std::string::npos) continue;
    const auto letter = static_cast<char>(written[0] & ~0x20);
    if (std::string_view("UDLR").find(letter) == std::string::npos) {
      text.fail(written, fmt::format("{} at index {} is not a move; moves are U, D, L and R, and "
                                     "R2 is R twice",
                                     quote(written), moves.size()));
    }
    int run = !rest.empty() && is_digit(rest[0]) ? 0 : 1;
    for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) {
      run = std::min(10 * run + (rest[0] - '0'), puzzle::kMaxSide);
    }
    if (run == 0) text.fail(written, "a run has at least one move");
    moves.append(run, letter);
  }
  return moves;
}

Playback::Playback(const puzzle::Board& board, const puzzle::Solution& solution)
    : solution_(solution), tiles_(board.tiles()), cells_(tile_cells(board)) {}

void Playback::advance_to(std::size_t moves) {
  for (; made_ < moves; ++made_) {
    const int tile = solution_.tiles[made_];
    std::swap(tiles_[cells_[0]], tiles_[cells_[tile]]);
    std::swap(cells_[0], cells_[tile]);
  }
}

std::vector<int> tile_cells(const puzzle::Board& board) {
  std::vector<int> cells(board.cells());
  for (int cell = 0; cell < board.cells(); ++cell) cells[board.tiles()[cell]] = cell;
  return cells;
}

}  // namespace quintet::notation
