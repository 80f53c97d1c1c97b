#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "common/text/durations.hpp"
#include "puzzle/text/board.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::notation {
namespace {

puzzle::Board board_from(const std::string& text) { return read_board(Text(text)); }

TEST(BoardNotation, ReadsEveryFormOfOneBoard) {
  for (const char* text :
       {"[[1,2,3],[4,0,5]]",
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
        "123/405",
        "123 4b5",
        "123\n4_5\n",
        "1 2 3/4 6 5",
        "2 3\n1 2 3\n4 6 5",
        "[[1,2,3],[4,-1,5]]",
        "1 2 3\n4 B 5",
        "01 02 03\n04 __ 05",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 5 |\n+---+---+---+",
        "┌─┬─┬─┐\r\n│1│2│3│\r\n├─┼─┼─┤\r\n│4│ │5│\r\n└─┴─┴─┘\r\n",
        "╔═══════╗\n║ 1 2 3 ║\n║ 4   5 ║\n╚═══════╝",
        "1 | 2 | 3\n---------\n4 |   | 5",
        "| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 0 | 5 |",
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

TEST(BoardNotation, ReadsHexadecimalDigits) {
  for (const char* text :
       {"123456789abcdef0", "1234/5678/9ABC/DEF0", "1234 5678 9abc defx",
        "1 2 3 4\n5 6 7 8\n9 A B C\nD E F 0", "1,2,3,4,5,6,7,8,9,a,b,c,d,e,f,0"}) {
    EXPECT_EQ(board_from(text), puzzle::make_goal(4, 4)) << text;
  }
  EXPECT_EQ(board_from("b12 345 678"), puzzle::make_goal(3, 3, puzzle::Goal::first));
  EXPECT_EQ(board_from("b 7 8\n1 2 3\n4 5 6"), puzzle::Board(3, 3, {0, 7, 8, 1, 2, 3, 4, 5, 6}));
}

TEST(BoardNotation, TakesNoHeaderOrPaddedNumberForDigits) {
  EXPECT_EQ(board_from("a,b\n1,2\n3,4\n5,6\n7,8\n9,0"), puzzle::make_goal(5, 2));
  for (const char* text : {"01 02 03 00", "1.0 2.0 3.0 0.0", "01 02 03 04", "1. 2. 3. 0."}) {
    EXPECT_EQ(board_from(text), puzzle::make_goal(2, 2)) << text;
  }
}

TEST(BoardNotation, FindsTheGapAnywhereInABox) {
  EXPECT_EQ(board_from("+-----+\n|   1 |\n| 2 3 |\n+-----+"), puzzle::Board(2, 2, {0, 1, 2, 3}));
  EXPECT_EQ(board_from("+-----+\n| 1 2 |\n| 3   |\n+-----+"), puzzle::make_goal(2, 2));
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
        {"1 2/3 5", "tile 5 at [1, 1] is out of range"},
        {"413726588", "tile 8 is repeated"},
        {"413/726/588", "tile 8 is repeated"},
        {"3x3\n123\n456\n780", "'3x3' is not a tile"},
        {"41372650", "8 tiles make no square"},
        {"4 1 2 5 3", "these 5 tiles have no blank"},
        {"41253", "these 5 tiles have no blank"},
        {"[1,2,3,4,5,7,6]", "these 7 tiles have no blank"},
        {"+-----+\n| 1 2 |\n| 3 ? |\n+-----+", "line 3, column 5: '?' is not a tile"},
        {"+-------+\n| 1 2 3 |\n|  4 5  |\n+-------+", "this row has 2 tiles"},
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

TEST(MoveNotation, ReadsPlainAndRunLengthMoves) {
  for (const char* text : {"RRDDD", "R2D3", "r2 d3", "R, R, D2\n  D", R"(["R2","D3"])"}) {
    EXPECT_EQ(read_moves(Text(text)), "RRDDD") << text;
  }
  EXPECT_EQ(read_moves(Text("U99999999999999999999")).size(), puzzle::kMaxSide);
  for (const char* text : {"2R", "R0", "R 2", "RX", "R→"}) {
    EXPECT_THROW(read_moves(Text(text)), InputError) << text;
  }
}

TEST(Durations, AreReadInSeconds) {
  for (const char* text : {"5400", "5.4e3", "5400s", "90m", "90 min", "1.5H", "1h30m", "1h 30m"}) {
    EXPECT_EQ(parse_duration(text), 5400) << text;
  }
  for (const char* text : {"", "m", "-1", "-1m", "1h30", "1h-30m", "inf", "nan", "3 weeks"}) {
    EXPECT_EQ(parse_duration(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace quintet::notation
