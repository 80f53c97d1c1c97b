#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/text.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::notation {

/// Moves as speed solvers write them: `RRDDDL` is `R2D3L`.
std::string run_length_moves(std::string_view moves);

/// A capital letter for each move, from plain or run-length moves in either case. Spaces, commas
/// and line ends are skipped. A run that no board has room for is cut to one that is still too
/// long. Throws: InputError.
std::string read_moves(const Text& text);

/// A board that follows a solution, for showing it.
class Playback {
 public:
  /// Requires: the moves of `solution` begin at `board`; it outlives this.
  Playback(const puzzle::Board& board, const puzzle::Solution& solution);

  /// Plays on until `moves` have been made in all.
  void advance_to(std::size_t moves);

  [[nodiscard]] const std::vector<int>& tiles() const { return tiles_; }
  [[nodiscard]] int cell_of(int tile) const { return cells_[tile]; }

 private:
  const puzzle::Solution& solution_;
  std::vector<int> tiles_;
  std::vector<int> cells_;
  std::size_t made_ = 0;
};

/// The cell of each tile, the blank first.
std::vector<int> tile_cells(const puzzle::Board& board);

}  // namespace quintet::notation
