#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/word/tree.hpp"

namespace quintet::check {

/// One step of a descent: a letter, and the index of the child taken.
struct WordStep {
  std::size_t letter;
  std::size_t child;
};

/// `count` steps, which go round `round` from its beginning.
struct WordRun {
  std::vector<WordStep> round;
  mpz_class count;
};

/// Reads on from the end of a descent, a symbol at a time, by walking the tree of rewrites. A
/// letter's *height* is the count of rows below its own. All members may throw Unaffordable.
class WordReader {
 public:
  /// Requires: `runs` are a descent from the root to `leaf`, and `offset` is within its coding.
  WordReader(const WordTree& tree, std::vector<WordRun> runs, std::size_t leaf, std::size_t offset,
             Allowance& allowance);

  /// The next symbol, or nothing at the row's end.
  std::optional<char32_t> next();

 private:
  [[nodiscard]] std::size_t kind_of(const mpz_class& height);
  bool take_child(std::size_t letter, std::size_t from);
  bool climb();
  bool enter_next_row();
  void descend();

  const WordTree& tree_;
  Allowance& allowance_;
  std::vector<WordRun> runs_;
  std::size_t letter_;
  std::size_t offset_;
  mpz_class height_ = 0;
  bool added_is_next_ = true;

  /// By height, which letters leave any symbol. Once `period_` is known, the last so many repeat.
  std::vector<std::vector<bool>> shown_;
  std::map<std::vector<bool>, std::size_t> heights_;
  std::size_t period_ = 0;
};

}  // namespace quintet::check
