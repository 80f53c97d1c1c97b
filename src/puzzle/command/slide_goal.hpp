#pragma once

#include <optional>
#include <string>

#include "common/command/arguments.hpp"
#include "common/command/json.hpp"
#include "common/command/operands.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::cli {

/// What `--goal` says, for `slide` and `tables`.
class GoalOption {
 public:
  static Option option();

  /// Throws: as `read_operands` does.
  explicit GoalOption(const Arguments& arguments);

  /// Throws: InputError if the goal is a board of another shape.
  [[nodiscard]] puzzle::Board for_shape(int rows, int columns) const;

  /// As `input` records it.
  [[nodiscard]] Json record() const;

 private:
  std::string operand_;
  std::optional<puzzle::Board> board_;
  Origin origin_;
};

/// Reads a board from operands, and prints the reader's remarks on it.
/// Throws: as `read_operands` does.
std::pair<puzzle::Board, Origin> read_board_operand(const Operands& operands,
                                                    const notation::Field& field);

/// A board as `input` records it.
Json board_record(const puzzle::Board& board, const Origin& origin);

}  // namespace quintet::cli
