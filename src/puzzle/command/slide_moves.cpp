#include "puzzle/command/slide_moves.hpp"

#include <algorithm>
#include <string>

#include "common/command/input_file.hpp"
#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "puzzle/command/slide_goal.hpp"
#include "puzzle/command/slide_report.hpp"
#include "puzzle/engine/play.hpp"
#include "puzzle/text/board.hpp"
#include "puzzle/text/explain.hpp"
#include "puzzle/text/moves.hpp"

namespace quintet::cli {
namespace {

std::string given_moves(const Arguments& arguments) {
  const std::string word = *arguments.value("--moves");
  if (word == "-" && (arguments.value("--batch") == "-" || arguments.value("--goal") == "-" ||
                      std::ranges::count(arguments.operands(), "-") > 0)) {
    arguments.fail("standard input can be read only once, so it cannot hold the moves too");
  }
  std::string moves;
  const Reader read = [&](const notation::Text& text) { moves = notation::read_moves(text); };
  if (!read_if_instance(word, "MOVES", read)) read(InputFile(word).read_text());
  return moves;
}

class OwnMovesSolver : public Solver {
 public:
  explicit OwnMovesSolver(const Arguments& arguments)
      : moves_(given_moves(arguments)), goal_(arguments), shortens_(arguments.has("--shorten")) {}

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return {&notation::kBoardField, 1};
  }

  Report solve(const Operands& operands, const Request& request) override {
    const auto [board, origin] = read_board_operand(operands, notation::kBoardField);
    const puzzle::Instance instance{board, goal_.for_shape(board.rows(), board.columns())};
    Report report =
        shortens_ ? solution_report(instance,
                                    shorten(board, instance.goal, moves_, request.control), request)
                  : report_on_play(instance, request);
    if (request.json) {
      report.input = {{"board", board_record(board, origin)},
                      {"goal", goal_.record()},
                      {"moves", moves_},
                      {"shorten", shortens_}};
    }
    return report;
  }

  [[nodiscard]] bool is_slow() const override { return shortens_; }

 private:
  [[nodiscard]] Report report_on_play(const puzzle::Instance& instance,
                                      const Request& request) const {
    const auto& [board, goal] = instance;
    const Stopwatch watch;
    const puzzle::Board reached = play(board, moves_);
    const puzzle::Solution record = record_of(board, moves_);
    Report report{.line = notation::board_text(reached), .solve_seconds = watch.seconds()};
    if (request.json) {
      report.answer = board_record(reached, {});
      report.witness = {
          {"tiles", Json::array_of(record.tiles)}, {"moves", moves_}, {"solved", reached == goal}};
    }
    if (request.explain) report.explanation = notation::explain_play(board, goal, record);
    return report;
  }

  std::string moves_;
  GoalOption goal_;
  bool shortens_;
};

}  // namespace

Exit run_slide_moves(const Arguments& arguments) {
  if (arguments.has("--picture") && !arguments.has("--shorten")) {
    arguments.fail("--picture draws a solution, so with --moves it needs --shorten");
  }
  return run_solver<OwnMovesSolver>(arguments);
}

}  // namespace quintet::cli
