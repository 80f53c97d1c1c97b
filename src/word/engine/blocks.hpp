#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "word/engine/length_table.hpp"

namespace quintet::word {

/// Some symbols as UTF-8.
struct Piece {
  const char* text = nullptr;
  std::uint32_t bytes = 0;
  std::uint32_t symbols = 0;

  [[nodiscard]] std::string_view view() const { return {text, bytes}; }
};

/// The short words of low levels, written out so that a slice is mostly copied, not derived.
class Blocks {
 public:
  /// Writes out no more than pays off for a slice of `length` symbols.
  Blocks(const LengthTable& table, std::uint64_t length);

  /// The word of `letter` at `level` if it is here, as every word at level 0 is; otherwise null.
  [[nodiscard]] const Piece* find(Id letter, std::uint64_t level) const {
    if (level >= levels_) {
      const Node& node = grammar_[letter];
      if (!node.bounded || level < grammar_.settled) return nullptr;
      level = grammar_.settled + (node.period == 1 ? 0 : (level - grammar_.settled) % node.period);
      if (level >= levels_) return nullptr;
    }
    const Piece& piece = pieces_[level * letters_ + letter];
    return piece.text == nullptr ? nullptr : &piece;
  }

 private:
  Piece keep(std::string text, std::size_t symbols);
  Piece join_children(const Node& node, std::size_t& bytes_left);

  const Grammar& grammar_;
  std::size_t letters_;
  std::uint64_t levels_ = 1;
  std::vector<Piece> pieces_;  ///< By level, then letter.
  std::deque<std::string> texts_;
};

}  // namespace quintet::word
