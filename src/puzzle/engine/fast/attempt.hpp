#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzle/engine/fast/beam.hpp"
#include "puzzle/engine/fast/grid.hpp"
#include "puzzle/engine/fast/placer.hpp"

namespace quintet::puzzle::fast {

/// One try at a solvable board of at least 2x2. `descend` and `relax` bring it nearer to the goal;
/// `finish` completes it from wherever they leave it. Each throws Cancelled.
class Attempt {
 public:
  /// With a width of 0 there is no search, and only `finish` may be called.
  Attempt(const Board& board, const Board& goal, Effort effort, std::uint64_t seed,
          const Control& control);

  /// Heads straight for the goal, which suits a small or nearly solved board. It favours the tiles
  /// that earlier attempts left behind, and adds its own to them.
  void descend(const TileCosts& costs, std::vector<Cell>& left_behind);

  /// Moves all tiles nearer to their homes together, until a round of moves gains too little.
  void relax(const TileCosts& costs);

  /// Finishes the outer rows and columns one by one, and returns the whole solution.
  Path finish();

  [[nodiscard]] std::uint64_t nodes() const { return beam_.nodes(); }

 private:
  std::int64_t play(const Path& path);
  void approach();
  void relax_with(const TileCosts& costs, Potential* potential);
  void turn_rim(const TileCosts& costs);
  void seek_disorder(std::vector<bool>& visited);
  [[nodiscard]] std::optional<Line> next_line() const;
  void finish_line(const Line& line);

  Grid grid_;
  Placer placer_;
  Beam beam_;
  bool searches_;
  int group_;  ///< How many tiles of a line one search brings home.
  const Control& control_;
  TileCosts near_costs_{1};
};

}  // namespace quintet::puzzle::fast
