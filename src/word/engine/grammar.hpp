#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "quintet/word.hpp"

// The engine's terms. A letter at *level* t stands for the coded word that it becomes t rows later.
// The *root* is one more letter, whose image is the start word, so row N is the root at level N.

namespace quintet::word {

using Id = std::uint16_t;
using IdSet = std::bitset<kMaxLetters + 1>;

/// How a letter comes back among its own descendants.
enum class Recursion : std::uint8_t {
  kNever,
  kCycling,    ///< Along one cycle, so that it adds at most a degree to polynomial growth.
  kBranching,  ///< Along several, so that it grows exponentially.
};

/// A letter and how often it occurs in some word.
struct Term {
  Id letter;
  std::uint32_t count;
};

struct Node {
  Letter name = 0;
  std::vector<Id> image;
  Word coded;

  /// A useful letter occurs in some row, and has a descendant that the coding keeps. The fields
  /// below describe only useful letters; the others have length 0 at every level.
  bool useful = false;
  std::vector<Term> terms;  ///< How often each letter occurs in the image.
  IdSet reach;              ///< Itself and its descendants.
  Recursion recursion = Recursion::kNever;
  bool bounded = true;      ///< Its words repeat with `period` from `Grammar::settled` on.
  std::uint32_t depth = 0;  ///< The most recursive components that one descent can cross.
  std::uint64_t period = 1;

  /// The first child that leads back to this letter. Following such children ends in a cycle, the
  /// *spine*. Only by circling a spine can a descent be far longer than its position has digits.
  std::uint32_t spine_child = 0;
  std::uint32_t lap = 0;  ///< The number of letters on its spine, or 0 if it is on none.
  Id spine_parent = 0;
  bool leads_spine = false;  ///< True for one letter of each spine.

  [[nodiscard]] Id spine_next() const { return image[spine_child]; }
  [[nodiscard]] std::span<const Id> left_of_spine() const { return {image.data(), spine_child}; }
  [[nodiscard]] std::span<const Id> right_of_spine() const {
    return std::span(image).subspan(spine_child + 1);
  }
};

/// A system with its letters numbered and their growth classified.
struct Grammar {
  /// Requires: a start word. Throws as Sequence's constructor does.
  explicit Grammar(const System& system);

  [[nodiscard]] const Node& operator[](std::size_t letter) const { return nodes[letter]; }
  [[nodiscard]] std::size_t size() const { return nodes.size(); }

  /// How often each useful letter occurs in `word`.
  [[nodiscard]] std::vector<Term> terms_of(std::span<const Id> word) const;

  /// The laps of the cycling spines below `letter`, each as often as one descent can meet it.
  [[nodiscard]] std::vector<std::uint32_t> laps_below(Id letter) const;

  std::vector<Node> nodes;
  Id root = 0;
  Word alphabet;  ///< The coded letters, in order.

  std::uint32_t settled = 1;  ///< From this level on, every line of descent meets a cycle.
  std::uint64_t period = 1;   ///< The least multiple of all laps: under 2^53 for 256 letters.
  std::uint32_t longest_lap = 1;
  std::size_t level_cost = 0;  ///< Additions and copies that one level of lengths takes.
};

}  // namespace quintet::word
