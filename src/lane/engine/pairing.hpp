#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "lane/engine/reader.hpp"
#include "quintet/lane.hpp"

namespace quintet::lane {

/// Walks the tokens of one lane from the left.
class Tokens {
 public:
  Tokens(Letters letters, std::string_view name, const Control& control)
      : reader_(std::move(letters), name, control) {}

  /// Steps to the next token, or returns false if there is none.
  bool advance() { return ++current_ < count_ || refill(); }

  [[nodiscard]] std::uint64_t position() const { return base_ + (batch_[current_] >> 1); }
  [[nodiscard]] bool is_rightward() const { return (batch_[current_] & 1) != 0; }
  Reader& reader() { return reader_; }

 private:
  bool refill();

  Reader reader_;
  std::array<std::uint16_t, 2048> batch_;  ///< Twice the offset from `base_`, plus 1 for an `R`.
  std::uint64_t base_ = 0;
  std::size_t current_ = 0;
  std::size_t count_ = 0;
};

/// How pairing the tokens of two lanes ended.
struct Pairing {
  std::uint64_t length = 0;
  std::uint64_t pairs = 0;  ///< Those before the obstacle, if there is one.
  std::optional<Obstacle> obstacle{};

  /// Throws InputError if there is an obstacle.
  void require_complete() const;
};

/// Calls `visit(Move, bool rightward)` for every token up to the obstacle, moving or not, from the
/// left. Then checks the rest of both lanes.
template <class Visit>
Pairing pair_tokens(Letters start, Letters end, const Control& control, Visit visit) {
  Tokens upper(std::move(start), "START", control);
  Tokens lower(std::move(end), "END", control);
  Pairing pairing;
  for (;; ++pairing.pairs) {
    const bool in_start = upper.advance();
    const bool in_end = lower.advance();
    if (!in_start || !in_end) {
      if (in_start) pairing.obstacle = {Obstacle::Kind::count, upper.position(), std::nullopt};
      if (in_end) pairing.obstacle = {Obstacle::Kind::count, std::nullopt, lower.position()};
      break;
    }
    const Move move{upper.position(), lower.position()};
    const bool rightward = upper.is_rightward();
    if (rightward != lower.is_rightward()) {
      pairing.obstacle = {Obstacle::Kind::order, move.from, move.to};
      break;
    }
    // A product, since a branch on the letter would be mispredicted for every other token.
    if (static_cast<std::int64_t>(move.to - move.from) * (2 * int{rightward} - 1) < 0) {
      pairing.obstacle = {Obstacle::Kind::direction, move.from, move.to};
      break;
    }
    visit(move, rightward);
  }
  pairing.length = finish(upper.reader(), lower.reader());
  return pairing;
}

}  // namespace quintet::lane
