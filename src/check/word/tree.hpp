#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <vector>

#include "check/word/witness.hpp"

namespace quintet::check {

/// The letters that a system's rows can hold, numbered.
struct WordTree {
  static constexpr std::size_t kRoot = 0;  ///< No letter: its image is the start word.
  /// No letter. For a limit, row 2 is row 1, then the image of this, then the images of the start
  /// word's letters from `spanning` on.
  static constexpr std::size_t kAdded = 1;

  /// Throws: Fault if the row does not exist.
  explicit WordTree(const WordRow& row);

  std::vector<std::vector<std::size_t>> images;
  std::vector<std::u32string> coded;
  bool is_limit;
  std::size_t spanning = 0;
};

/// Thrown when a check has used up the work that it may take.
class Unaffordable : public std::exception {};

/// Counts work, roughly in processor cycles, so that no verdict depends on a clock.
class Allowance {
 public:
  explicit Allowance(double effort) : left_(effort * 1e10) {}

  void spend(std::size_t cycles) {
    left_ -= static_cast<double>(cycles);
    if (left_ < 0) throw Unaffordable();
  }

 private:
  double left_;
};

}  // namespace quintet::check
