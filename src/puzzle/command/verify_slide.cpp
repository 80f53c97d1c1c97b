#include <fmt/format.h>

#include <utility>

#include "check/puzzle/witness.hpp"
#include "common/command/claim.hpp"
#include "puzzle/command/commands.hpp"
#include "puzzle/text/board.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::cli {
namespace {

check::TileBoard claimed_board(const Claim& value, const notation::Field& field) {
  if (const std::optional<Origin> file = saved_file(value)) {
    notation::TileRows read = notation::read_tile_rows(saved_field(*file, {&field, 1}, 0));
    return {read.rows, read.columns, std::move(read.tiles)};
  }
  check::TileBoard board;
  for (const Claim& row : claimed_list(value, field.label)) {
    const auto width = static_cast<int>(claimed_list(row, "a row").size());
    if (board.rows++ > 0 && width != board.columns) throw check::Fault("the rows differ in length");
    board.columns = width;
    for (const Claim& item : row) {
      const std::int64_t tile = claimed_integer(item, "a tile");
      if (!std::in_range<int>(tile)) throw check::Fault(fmt::format("there is no tile {}", tile));
      board.tiles.push_back(static_cast<int>(tile));
    }
  }
  if (board.tiles.empty()) throw check::Fault(fmt::format("{} has no tiles", field.label));
  return board;
}

std::string claimed_moves(const Claim& value) {
  try {
    return notation::read_moves(notation::Text(value.get<std::string>()));
  } catch (const InputError& error) {
    throw check::Fault(fmt::format("the moves cannot be read: {}", error.what()));
  }
}

}  // namespace

check::Verdict verify_slide(const Claim& result, const Control& /*control*/) {
  const Claim& input = result.at("input");
  check::SlideClaim claim{.board = claimed_board(input.at("board"), notation::kBoardField)};
  const Claim& goal = input.at("goal");
  claim.goal = goal.is_string() ? check::named_goal(goal.get<std::string>(), claim.board.rows,
                                                    claim.board.columns)
                                : claimed_board(goal, notation::kGoalField);
  claim.moves = claimed_moves(result.at("moves"));
  for (const Claim& tile : claimed_list(result.at("tiles"), "tiles")) {
    claim.tiles.push_back(claimed_integer(tile, "a moved tile"));
  }
  if (input.contains("moves")) {
    claim.given_moves = claimed_moves(input.at("moves"));
    if (!input.at("shorten").get<bool>()) {
      return check::check_play(claim, claimed_board(result.at("answer"), notation::kBoardField),
                               result.at("solved").get<bool>());
    }
  }
  claim.answer = claimed_integer(result.at("answer"), "the answer");
  claim.optimal = result.at("optimal").get<bool>();
  if (const Claim& bound = result.at("lower_bound"); !bound.is_null()) {
    claim.lower_bound = claimed_integer(bound, "lower_bound");
  }
  return check::check_slide(claim);
}

}  // namespace quintet::cli
