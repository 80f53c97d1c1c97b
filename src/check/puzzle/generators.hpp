#pragma once

#include "check/puzzle/reference.hpp"
#include "check/random.hpp"

namespace quintet::check {

/// Any arrangement of the tiles, each as likely as another. It serves as a random goal too.
TileBoard shuffled_board(int rows, int columns, Random& random);

/// Any board that can reach `goal`, each as likely as another.
TileBoard solvable_board(const TileBoard& goal, Random& random);

/// `goal` after `moves` random moves, none of which undoes the one before unless it must.
TileBoard scrambled_board(TileBoard goal, int moves, Random& random);

}  // namespace quintet::check
