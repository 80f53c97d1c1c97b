#pragma once

// Random instances of any size, for the command and for Python.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "check/random.hpp"
#include "quintet/control.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::teach {

struct Instance {
  std::string line;      ///< As `--batch` reads it.
  std::string answer{};  ///< As the problem's command prints it, if that was asked for.
};

/// An endless series of instances, which the problem, the size and the seed fix on any machine.
class Generator {
 public:
  /// `size` is ROWSxCOLS or one side for `swim` and `slide`, and else a number. Without it, the
  /// instances are small enough to solve by hand.
  /// Throws: InputError for an unknown problem or a bad size. LimitError if the size is too large.
  Generator(std::string_view problem, std::optional<std::string_view> size, std::uint64_t seed,
            bool with_answers);

  /// Throws: LimitError if a board's shortest solution is not found in a minute. Cancelled.
  Instance next(const Control& control);

 private:
  struct Recipe;
  static const Recipe& recipe_for(std::string_view problem);

  Instance next_swim(const Control& control);
  Instance next_slide(const Control& control);
  Instance next_swap(const Control& control);
  Instance next_split(const Control& control);
  Instance next_symbol(const Control& control);

  const Recipe& recipe_;
  int size_ = 0;  // For a grid, its rows.
  int columns_ = 1;
  check::Random random_;
  bool with_answers_;
  std::optional<puzzle::Solver> solver_;  // It keeps its tables from one board to the next.
};

}  // namespace quintet::teach
