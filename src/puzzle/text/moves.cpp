#include "puzzle/text/moves.hpp"

#include <algorithm>
#include <utility>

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
