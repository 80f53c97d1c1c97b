#include "puzzle/command/slide_goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "common/command/console.hpp"
#include "puzzle/text/board.hpp"

namespace quintet::cli {

Option GoalOption::option() {
  return {.name = "--goal",
          .value = "BOARD",
          .help = "1 2 ... 0; 0 1 2 ...; a clockwise spiral; or any board",
          .choices = {"last", "first", "snail"},
          .default_value = "last"};
}

GoalOption::GoalOption(const Arguments& arguments) : operand_(*arguments.value("--goal")) {
  if (notation::goal_named(operand_)) return;
  if (operand_ == "-" && ((arguments.command().solver && arguments.value("--batch") == "-") ||
                          std::ranges::count(arguments.operands(), "-") > 0)) {
    arguments.fail("standard input can be read only once, so it cannot hold the goal too");
  }
  try {
    std::tie(board_, origin_) = read_board_operand({.words = {operand_}}, notation::kGoalField);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--goal takes last, first, snail or a board: {}", error.what()));
  }
}

puzzle::Board GoalOption::for_shape(int rows, int columns) const {
  if (!board_) return puzzle::make_goal(rows, columns, *notation::goal_named(operand_));
  if (board_->rows() != rows || board_->columns() != columns) {
    throw InputError(fmt::format("the board is {}x{} but the goal is {}x{}", rows, columns,
                                 board_->rows(), board_->columns()));
  }
  return *board_;
}

Json GoalOption::record() const { return board_ ? board_record(*board_, origin_) : Json(operand_); }

std::pair<puzzle::Board, Origin> read_board_operand(const Operands& operands,
                                                    const notation::Field& field) {
  std::optional<puzzle::Board> board;
  const Reader read = [&](const notation::Text& text) {
    // An operand is tried as a board before it is taken for a path, and that try must be silent.
    std::vector<std::string> remarks;
    board = notation::read_board(text, [&](std::string_view line) { remarks.emplace_back(line); });
    std::ranges::for_each(remarks, print_warning);
  };
  Origin origin = read_operands(operands, {{field, read}})[0];
  return {*std::move(board), std::move(origin)};
}

Json board_record(const puzzle::Board& board, const Origin& origin) {
  return input_record(origin, [&] {
    std::vector<Json> rows;
    for (int first = 0; first < board.cells(); first += board.columns()) {
      rows.push_back(Json::array_of(std::span(board.tiles()).subspan(first, board.columns())));
    }
    return Json::array(std::move(rows));
  });
}

}  // namespace quintet::cli
