#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>

#include "quintet/lane.hpp"

namespace quintet::lane {

/// The cells in which the longest chain of waits plays out.
struct Stretch {
  std::uint64_t first_cell = 0;
  std::uint64_t last_cell = 0;
};

/// Counts moves and rounds from every token's journey, given from the left.
///
/// A move takes a token past an empty cell, and each token must pass a range of those, from its
/// `low` up to its `high`. A move waits for the same token's previous move, and for the token
/// ahead to pass the same empty cell. So the longest chain of waits between tokens j <= k has
/// (high[j] - low[k]) + (k - j) moves, if high[j] > low[k]. Both bounds grow with the token's
/// number, which makes the best j for each k the maximum of a sliding window.
class EffortCounter {
 public:
  void add(Move move) {
    const std::uint64_t token = tokens_++;
    if (move.from == move.to) return;
    const std::uint64_t low = std::min(move.from, move.to) - token;
    const std::uint64_t high = std::max(move.from, move.to) - token;
    effort_.moves += high - low;
    ++moving_;

    // Of tokens that stand side by side, the first always gives the longest chain.
    if (window_.empty() || window_.back().high != high) {
      while (!window_.empty() && window_.back().high + token <= high + window_.back().token) {
        window_.pop_back();
      }
      window_.push_back({token, high});
    }
    while (window_.front().high <= low) window_.pop_front();

    const Candidate& best = window_.front();
    const std::uint64_t chain = (best.high - low) + (token - best.token);
    if (chain > effort_.rounds) {
      effort_.rounds = chain;
      slowest_ = {low + best.token, best.high + token};
    }
  }

  [[nodiscard]] const Effort& effort() const { return effort_; }
  [[nodiscard]] std::uint64_t moving_tokens() const { return moving_; }
  [[nodiscard]] const Stretch& slowest() const { return slowest_; }

 private:
  struct Candidate {
    std::uint64_t token;
    std::uint64_t high;
  };

  Effort effort_;
  Stretch slowest_;
  std::uint64_t tokens_ = 0;
  std::uint64_t moving_ = 0;
  std::deque<Candidate> window_;
};

}  // namespace quintet::lane
