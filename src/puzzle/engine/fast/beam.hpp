#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "puzzle/engine/fast/grid.hpp"
#include "puzzle/engine/fast/potential.hpp"

namespace quintet::puzzle::fast {

/// What a beam search minimises. A board's score is the weighted sum of its tiles' costs, plus a
/// penalty for each linear conflict.
struct Objective {
  const TileCosts* costs;
  const Potential* potential = nullptr;
  /// The tiles to bring home, which weigh most and draw the blank to them. None means every tile.
  std::span<const Cell> wanted{};
  /// Tiles that weigh more, by as many times as they are listed.
  std::span<const Cell> favored{};
  /// The search ends after this many moves without progress.
  int patience = 40;
  /// Progress is a score that falls by more than this for each move, in the unit of TileCosts.
  int least_gain = 0;
  int most_moves = std::numeric_limits<int>::max();
};

struct Effort {
  static constexpr int kLeastWidth = 4;

  int width = 0;  ///< How many boards the beam holds; 0 for no search at all.
  /// After expanding this many boards, the beam halves both its width and this number.
  std::int64_t work = 0;
};

/// Beam search for boards of any size. No state holds a board, only its last 64 moves: the one grid
/// walks from each state to the next, and older moves are settled in favour of the best state.
class Beam {
 public:
  /// `seed` decides how ties are broken.
  Beam(Grid& grid, Effort effort, std::uint64_t seed, const Control& control);

  struct Result {
    Path path;  ///< To the best board found. The grid itself is left as it was.
    bool met;   ///< Whether the wanted tiles are then at home.
  };

  /// Throws: Cancelled.
  /// Cost: O(width) a move.
  Result search(const Objective& objective);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  __extension__ using History = unsigned __int128;  ///< Two bits a move, the latest lowest.

  struct State {
    History history;
    std::uint64_t hash;
    std::int64_t score;      ///< Its tiles' part counts from 0 at the start.
    std::int32_t transient;  ///< The part of the score that children do not inherit.
    std::int32_t missing;    ///< Wanted tiles that are not at home.
  };

  static Move latest_move(History history) { return static_cast<Move>(history & 3); }
  static Move oldest_move(History history) { return static_cast<Move>(history >> 126); }

  void spend(std::size_t work);
  void add_weights(int sign);
  [[nodiscard]] int conflicts(Cell tile, Cell cell, int step) const;
  void score_blank(State& state, Cell blank, Cell moved) const;
  void go_to(History history);
  void expand(const State& state, bool is_root);
  const State& select();
  void settle_oldest_move(History best);
  [[nodiscard]] Path path_to(History history, int depth) const;

  Grid& grid_;
  Effort effort_;
  std::int64_t work_left_;
  std::uint64_t seed_;
  const Control& control_;
  Objective objective_{};
  std::vector<int> weights_;
  std::vector<State> states_;  ///< In depth-first order, so that neighbours share most moves.
  std::vector<State> children_;
  std::size_t state_count_ = 0;
  std::size_t child_count_ = 0;
  std::vector<std::uint32_t> seen_;  ///< Fingerprints of recent boards, in a lossy hash table.
  std::vector<int> histogram_;
  History here_ = 0;  ///< The moves that the grid stands at.
  Path settled_;
  std::uint64_t nodes_ = 0;
};

}  // namespace quintet::puzzle::fast
