#include <quintet/puzzle.hpp>

int main() {
  namespace puzzle = quintet::puzzle;
  const puzzle::Board board(2, 3, {4, 1, 2, 5, 0, 3});
  return puzzle::Solver().solve(board, puzzle::make_goal(2, 3)).length() == 5 ? 0 : 1;
}
