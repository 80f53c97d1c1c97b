#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzle/engine/position.hpp"

namespace quintet::puzzle::fast {

/// What a tile costs, alone and with each other tile. Only differences matter.
struct Weights {
  /// For the distance along each axis: its first step, its second, and what each more adds to that.
  int first_step, second_step, later_growth;
  int both_axes;  ///< For the product of the two distances.
  int to_rim;     ///< For each step towards a home on the rim.
  int misplaced, misplaced_from_rim, misplaced_from_corner;
  /// For being misplaced, and for each step, times how far the home is from the blank's home.
  int misplaced_far, step_far;
  int off_rim;    ///< For standing on a rim that it must leave.
  int along_rim;  ///< For each step along the rim that it stands on.
  int blank_on_rim, blank_step;
  /// More for two tiles in their home line: the wrong way round, and the right way.
  std::array<int, 2> in_home_line;

  /// By how two tiles' homes lie on one axis: from 3 cells or more the wrong way round, to 3 or
  /// more the right way.
  using ByOrder = std::array<int, 7>;
  /// For tiles in a line, 1, 2 or more cells apart, whose homes are 0, 1 or more lines apart.
  std::array<std::array<ByOrder, 3>, 3> in_line;
  /// For tiles that touch at a corner, and for all others: by both axes, the larger index first.
  std::array<std::array<ByOrder, 7>, 2> oblique;
};

extern const Weights kWeights;

/// Guesses how far a small board is from its goal. It is no bound, but it ranks boards far better
/// than one, since it sees which tiles travel together and which are in each other's way.
class Appraisal {
 public:
  /// A tile is named by its home, in such a way that two names' difference tells how the homes lie.
  using Name = std::uint8_t;

  static constexpr int kMostCells = 128;

  /// Requires: at most kMostCells cells.
  Appraisal(Shape shape, int blank_home, const Weights& weights = kWeights);

  [[nodiscard]] Name name_of(int home) const {
    return static_cast<Name>(home / shape_.columns * stride_ + home % shape_.columns);
  }

  /// What a move of the blank from one cell does to one tile, whatever the others are.
  struct Effect {
    std::int16_t rise;
    std::int8_t steps;      ///< 1 away from home, or -1 towards it.
    std::uint8_t standing;  ///< Whether it leaves or enters a home line.
  };

  [[nodiscard]] const Effect& effect(int edge, Name tile) const {
    return effects_[edge * names_ + tile];
  }

  /// How much the cost of `tile` beside the others rises. `edge` is the blank's cell times
  /// kMoveCount, plus its move.
  [[nodiscard]] int pair_rise(int edge, Name tile, const Effect& effect, const Name* tiles) const {
    const std::int16_t* rises = &pair_rises_[effect.standing * standing_size_ + names_ - tile];
    int rise = 0;
    for (const Partner partner : std::span(&partners_[edge * most_partners_], most_partners_)) {
      rise += rises[partner.table + tiles[partner.cell]];
    }
    return rise;
  }

 private:
  /// A cell whose tile matters to a move, and where its rises begin.
  struct Partner {
    std::uint32_t table = 0;
    std::uint32_t cell = 0;
  };

  void tabulate_effects(int blank_home, const Weights& weights);
  void tabulate_pairs(const Weights& weights);

  Shape shape_;
  int stride_;
  int names_;
  std::vector<Effect> effects_;
  std::vector<Partner> partners_;  ///< As many for each edge, so that the loop is foreseen.
  std::size_t most_partners_ = 0;
  std::vector<std::int16_t> pair_rises_;
  std::size_t standing_size_ = 0;
};

}  // namespace quintet::puzzle::fast
