#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "puzzle/text/board.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::notation {
namespace {

puzzle::Board board_from(const std::string& text) { return read_board(Text(text)); }

TEST(BoardNotation, ReadsEveryFormOfOneBoard) {
  for (const char* text : {"[[1,2,3],[4,0,5]]",
                           "{{1, 2, 3}, {4, 0, 5},}",
                           "[[1 2 3]\n [4 0 5]]",
                           "[[1,2,3],[4,null,5]]",
                           "[1 2 3; 4 0 5]",
                           "1 2 3/4 0 5",
                           "'1 2 3/4 0 5'",
                           "1,2,3 / 4,_,5 # one move",
                           "1 2 3; 4 0 5",
                           "1 2 3\n4 0 5\n",
                           "1 2 3\n4 x 5",
                           "2 3\n1 2 3\n4 0 5",
                           "3 2\n1 2 3\n4 0 5",
                           "# size\n2x3\n1 2 3 4 0 5",
                           "2 3\n1 2 3/4 0 5",
                           "2,3,\n1,2,3\n4,0,5",
                           "\xEF\xBB\xBF\"1\";\"2\";\"3\"\r\n\r\n4;;5\r\n",
                           "Saved 01/02/2024\na,b,c\n1,2,3\n4,0,5",
                           ",0,1,2\n0,1,2,3\n1,4,0,5",
                           "1E+00\t2.0\t3.0\n4.0\t0.0\t5.0"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(board_from(text), puzzle::Board(2, 3, {1, 2, 3, 4, 0, 5}));
  }
}

TEST(BoardNotation, ShapesFlatLists) {
  for (const char* text : {"2 3 1 0", "[2,3,1,0]", "2;3;1;0", "2\n2 3 1 0", "2\n2\n3\n1\n0"}) {
    EXPECT_EQ(board_from(text), puzzle::Board(2, 2, {2, 3, 1, 0})) << text;
  }
  EXPECT_EQ(board_from("[[2,3,1,0]]").rows(), 1);
  EXPECT_EQ(board_from("1 0 2").rows(), 1);
  EXPECT_EQ(board_from("2/3/1/0").columns(), 1);
  EXPECT_EQ(board_from("0").cells(), 1);
}

TEST(BoardNotation, TellsAFirstRowFromASizeLine) {
  EXPECT_EQ(board_from("1 2\n3 0"), puzzle::Board(2, 2, {1, 2, 3, 0}));
  EXPECT_EQ(board_from("2 2\n1 2\n3 0"), puzzle::Board(2, 2, {1, 2, 3, 0}));
  EXPECT_EQ(board_from("1 4\n2 3\n0 5"), puzzle::Board(3, 2, {1, 4, 2, 3, 0, 5}));
  EXPECT_EQ(board_from("3\n1\n2\n0"), puzzle::Board(4, 1, {3, 1, 2, 0}));
  EXPECT_EQ(board_from("1,,3\n4,2,5"), puzzle::Board(2, 3, {1, 0, 3, 4, 2, 5}));
  EXPECT_EQ(board_from("1 x 3\n4 2 5"), puzzle::Board(2, 3, {1, 0, 3, 4, 2, 5}));
}

TEST(BoardNotation, NamesTheCauseAndPlaceOfAnError) {
  for (const auto& [text, message] :
       {std::pair{"1 2 3/4 4 0", "tile 4 is repeated, at [1, 0] and [1, 1], and 5 is missing"},
        {",1,2\n5,0,3", "tile 0 is repeated"},
        {"1 2 3/4 0", "column 7: this row has 2 tiles"},
        {"1 2 3/4 0 5.5", "column 11: '5.5' is not a tile"},
        {"1 2\n-3 0", "line 2, column 1: '-3' is not a tile"},
        {"1 2/4294967299 0", "is not a tile"},
        {"1 2/3 4", "tile 4 at [1, 1] is out of range"},
        {"1 2 3 4 0 5", "6 tiles make no square"},
        {"3\n1 2 3\n4 0 5", "this means 3x3, but 2 rows of 3 follow"},
        {"1 2/ /3 0", "this row has no tiles"},
        {"[]", "no tiles"},
        {"", "no numbers"}}) {
    const std::string input = text;
    EXPECT_THAT([&] { board_from(input); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(message)));
  }
}

TEST(BoardNotation, RefusesBoardsPastTheLimit) {
  std::string row = "0";
  for (int tile = 1; tile <= puzzle::kMaxSide; ++tile) row += "," + std::to_string(tile);
  EXPECT_THROW(board_from("[[" + row + "]]"), LimitError);
  std::string rows;
  for (int i = 0; i < 1000; ++i) rows += row + "/";
  EXPECT_THROW(board_from(rows), LimitError);
}

TEST(MoveNotation, WritesRunLengths) {
  EXPECT_EQ(run_length_moves("RRDDD"), "R2D3");
  EXPECT_EQ(run_length_moves("ULLLLLLLLLLU"), "UL10U");
  EXPECT_EQ(run_length_moves(""), "");
}

}  // namespace
}  // namespace quintet::notation
