#include "puzzle/text/board.hpp"

#include "support/target.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  parse_board_size(bytes);
  const puzzle::Board board =
      read_board(split_fields(Text(bytes), {&kBoardField, 1})[0], ignore_warning);
  require(puzzle::is_solvable(board, board));
}
