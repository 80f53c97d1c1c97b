#pragma once

// The part of an instance that is worth showing to a person, at a size that can be shown.
// The functions here read each lane twice, so copies of their `Letters` must read independently.

#include <cstdint>
#include <string>
#include <vector>

#include "quintet/lane.hpp"

namespace quintet::lane {

/// A run of cells.
struct Window {
  std::uint64_t first = 0;
  std::uint64_t cells = 0;

  [[nodiscard]] std::uint64_t last() const { return first + cells - 1; }
  [[nodiscard]] bool contains(std::uint64_t cell) const { return cell - first < cells; }
};

/// How the tokens travel around the stretch that takes the most rounds.
struct Traffic {
  struct Token {
    std::uint64_t number = 0;  ///< Among all the lane's tokens, from the left.
    Move move;
    char letter = 'X';
  };

  std::uint64_t length = 0;
  std::uint64_t moving_tokens = 0;
  Effort effort;
  Window window;
  /// The tokens in the window and those that can hold them up. In a window of more than 800 cells
  /// they are a sample, which places each to within a hundredth of the window.
  std::vector<Token> tokens;

  /// Where `tokens[index]` stands after `round` rounds, if every token steps whenever it can.
  [[nodiscard]] std::uint64_t position(std::size_t index, std::uint64_t round) const;
};

/// The window has at least `cells` cells, if the lane has.
/// Throws: as `measure`.
Traffic survey_traffic(const Letters& start, const Letters& end, std::uint64_t cells,
                       const Control& control = {});

/// Some letters of one lane, as L, R and X.
struct Excerpt {
  Window window;
  std::string letters;
  std::uint64_t tokens_before = 0;
};

/// An obstacle and what stands around it.
struct Impasse {
  std::uint64_t length = 0;
  std::uint64_t pairs = 0;  ///< The tokens before the obstacle, each with a fitting partner.
  Obstacle obstacle;
  Excerpt start;
  Excerpt end;  ///< Has the same window, unless the obstacle's two positions are far apart.
};

/// The excerpts have `cells` cells, if the lane has.
/// Throws: as `find_obstacle`, and InputError if there is none.
Impasse survey_impasse(const Letters& start, const Letters& end, std::uint64_t cells,
                       const Control& control = {});

}  // namespace quintet::lane
