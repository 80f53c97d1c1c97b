#include "word/engine/jump_table.hpp"

#include <algorithm>

#include "word/engine/arithmetic.hpp"

namespace quintet::word {

JumpTable::JumpTable(const LengthTable& table, std::size_t most_entries) : table_(table) {
  if (most_entries == 0) return;
  choose_stride();
  stages_ = std::min(table.height() / stride_, most_entries / (descendants_.size() + 1));
  starts_.reserve(stages_ * descendants_.size());
  for (std::uint64_t stage = 0; stage < stages_; ++stage) {
    const std::uint64_t* lengths = table.lengths(stage * stride_);
    for (std::size_t letter = 0; letter + 1 < firsts_.size(); ++letter) {
      std::uint64_t start = 0;
      for (std::uint32_t at = firsts_[letter]; at < firsts_[letter + 1]; ++at) {
        starts_.push_back(start);
        start = saturating_add(start, lengths[descendants_[at]]);
      }
    }
  }
}

void JumpTable::choose_stride() {
  constexpr std::size_t kMostDescendants = 256;
  constexpr std::uint64_t kLongestStride = 64;
  const Grammar& grammar = table_.grammar();
  std::vector<std::vector<Id>> words(grammar.root);
  for (Id letter = 0; letter < grammar.root; ++letter) {
    if (grammar[letter].useful) words[letter] = {letter};
  }
  for (stride_ = 0; stride_ < std::min(kLongestStride, table_.height()); ++stride_) {
    std::vector<std::vector<Id>> longer(words.size());
    bool fits = true;
    for (Id letter = 0; fits && letter < grammar.root; ++letter) {
      if (!grammar[letter].useful) continue;
      for (const Id child : grammar[letter].image) {
        longer[letter].insert(longer[letter].end(), words[child].begin(), words[child].end());
        fits = stride_ == 0 || longer[letter].size() <= kMostDescendants;
        if (!fits) break;
      }
    }
    if (!fits) break;
    words = std::move(longer);
  }
  firsts_ = {0};
  for (const std::vector<Id>& word : words) {
    descendants_.insert(descendants_.end(), word.begin(), word.end());
    firsts_.push_back(static_cast<std::uint32_t>(descendants_.size()));
  }
}

std::optional<Letter> JumpTable::symbol(std::uint64_t row, std::uint64_t rank) const {
  const Grammar& grammar = table_.grammar();
  Id letter = grammar.root;
  std::uint64_t level = row;
  if (row == 0) {
    // Any row that is long enough will do, and best one that is a single step above a stage.
    level = 1;
    while (level < table_.height() && table_.lengths(level)[letter] <= rank) level += stride_;
    level = std::min(level, table_.height());
  }
  if (level > table_.height() || table_.lengths(level)[letter] <= rank) return std::nullopt;

  std::uint64_t stage = std::min(stages_, (level - 1) / stride_);
  while (level > stage * stride_) {
    const std::uint64_t* lengths = table_.lengths(--level);
    const std::vector<Id>& image = grammar[letter].image;
    letter = image[find_child(image, rank, [lengths](Id child) { return lengths[child]; })];
  }
  while (stage-- > 0) {
    const std::uint64_t* starts = &starts_[stage * descendants_.size()];
    // A binary search with no branch on the data, which would be mispredicted half the time.
    const std::uint64_t* found = starts + firsts_[letter];
    for (std::size_t left = firsts_[letter + 1] - firsts_[letter]; left > 1; left -= left / 2) {
      found = found[left / 2] <= rank ? found + left / 2 : found;
    }
    rank -= *found;
    letter = descendants_[found - starts];
  }
  return grammar[letter].coded[rank];
}

}  // namespace quintet::word
