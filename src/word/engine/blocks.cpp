#include "word/engine/blocks.hpp"

#include <algorithm>

#include "word/engine/wording.hpp"

namespace quintet::word {

Blocks::Blocks(const LengthTable& table, std::uint64_t length)
    : grammar_(table.grammar()), letters_(grammar_.size()) {
  constexpr std::uint64_t kMostBytes = 8 << 20;
  constexpr std::uint64_t kMostPieces = 1 << 20;
  // Above this, polynomial growth comes in runs that are long enough to copy fast.
  constexpr std::uint64_t kSlowLevels = 1024;

  for (const Node& node : grammar_.nodes) {
    const std::u32string_view coded = node.useful ? node.coded : std::u32string_view();
    pieces_.push_back(keep(to_utf8(coded), coded.size()));
  }
  std::size_t bytes_left = std::min(kMostBytes, length);
  const std::uint64_t most_levels =
      std::min(table.height() + kSlowLevels, std::min(kMostPieces, length) / letters_);
  for (; levels_ < most_levels; ++levels_) {
    for (const Node& node : grammar_.nodes) pieces_.push_back(join_children(node, bytes_left));
  }
}

Piece Blocks::keep(std::string text, std::size_t symbols) {
  const std::string& kept = texts_.emplace_back(std::move(text));
  return {kept.data(), static_cast<std::uint32_t>(kept.size()),
          static_cast<std::uint32_t>(symbols)};
}

Piece Blocks::join_children(const Node& node, std::size_t& bytes_left) {
  constexpr std::size_t kBlockBytes = 8192;
  constexpr std::size_t kTinyChildBytes = 256;  // Children this short are joined at any size.
  Piece longest{.text = ""};
  if (!node.useful) return longest;
  const Piece* below = &pieces_[(levels_ - 1) * letters_];
  std::size_t bytes = 0;
  std::size_t symbols = 0;
  for (const Term& term : node.terms) {
    const Piece& child = below[term.letter];
    if (child.text == nullptr) return {};
    bytes += std::size_t{child.bytes} * term.count;
    symbols += std::size_t{child.symbols} * term.count;
    if (child.bytes > longest.bytes) longest = child;
  }
  if (bytes == longest.bytes) return longest;
  if (bytes > bytes_left || bytes > std::max(kBlockBytes, kTinyChildBytes * node.image.size())) {
    return {};
  }
  bytes_left -= bytes;
  std::string text;
  text.reserve(bytes);
  for (const Id child : node.image) text += below[child].view();
  return keep(std::move(text), symbols);
}

}  // namespace quintet::word
