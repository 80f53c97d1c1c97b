#pragma once

// A lane is a string of cells. An `L` may step left and an `R` right, into an empty cell `X`.
// Letters may be in either case, and `_` and `.` also mean `X`. Positions count from 0.

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quintet/control.hpp"
#include "quintet/error.hpp"

namespace quintet::lane {

/// One lane's letters: a view of a string in memory, which must outlive it, or a stream of any
/// length. What a stream's `Source` throws passes through.
class Letters {
 public:
  /// Gives the next piece, valid until it is called again, or an empty piece at the end.
  using Source = std::function<std::string_view()>;

  template <std::convertible_to<std::string_view> Text>
  Letters(const Text& text) : piece_(text) {}
  explicit Letters(Source source) : source_(std::move(source)) {}

 private:
  friend class Reader;

  /// Takes the next letters, at most `limit`. They are empty only at the end.
  /// Requires: `limit` > 0.
  std::string_view take(std::size_t limit);

  std::string_view piece_;
  Source source_;
};

/// The first token that fails when the tokens of two lanes are paired from the left.
struct Obstacle {
  enum class Kind {
    order,      ///< Its partner is the other letter.
    direction,  ///< It would have to move the wrong way.
    count,      ///< It has no partner, so one of the positions is missing.
  };
  Kind kind{};
  std::optional<std::uint64_t> start{};
  std::optional<std::uint64_t> end{};

  bool operator==(const Obstacle&) const = default;
};

/// One token's whole journey.
struct Move {
  std::uint64_t from = 0;
  std::uint64_t to = 0;

  bool operator==(const Move&) const = default;
};

/// Lanes of 2^33 cells can need 2^64 rewrites.
using MoveCount = __uint128_t;

/// What it takes to turn one lane into another.
struct Effort {
  MoveCount moves = 0;  ///< Rewrites of one step each.
  /// The fewest rounds, when in one round any tokens may each step into a cell that was empty as
  /// the round began.
  std::uint64_t rounds = 0;
};

/// Whether the rewrites `XL` -> `LX` and `RX` -> `XR` can turn `start` into `end`.
/// Throws: InputError on any other letter or on unequal lengths, whatever the answer. Cancelled.
/// Cost: O(cells) time, O(1) memory.
bool can_transform(Letters start, Letters end, const Control& control = {});

/// What keeps `start` from becoming `end`, or nothing if it can.
/// Throws: as `can_transform`.
/// Cost: O(cells) time, O(1) memory.
std::optional<Obstacle> find_obstacle(Letters start, Letters end, const Control& control = {});

/// The moves and rounds that turn `start` into `end`.
/// Throws: as `can_transform`, and InputError if `start` cannot become `end`.
/// Cost: O(cells) time; memory for the longest convoy, a run of tokens whose paths overlap.
Effort measure(Letters start, Letters end, const Control& control = {});

/// Calls `visit` for each token that moves, in an order that can be carried out one token after
/// another.
/// Throws: as `measure`, possibly after some calls. Whatever `visit` throws.
/// Cost: as `measure`.
void for_each_move(Letters start, Letters end, const std::function<void(Move)>& visit,
                   const Control& control = {});

/// All that `for_each_move` visits.
/// Throws: as `measure`.
/// Cost: O(cells) time, O(tokens) memory.
std::vector<Move> plan(Letters start, Letters end, const Control& control = {});

/// `count` in decimal.
/// Cost: O(1).
std::string to_string(MoveCount count);

}  // namespace quintet::lane
