#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/command/solver.hpp"
#include "puzzle/command/commands.hpp"
#include "puzzle/command/slide_goal.hpp"
#include "puzzle/command/slide_moves.hpp"
#include "puzzle/command/slide_report.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/text/board.hpp"
#include "puzzle/text/search_options.hpp"
#include "puzzle/text/time_limit.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::cli {
namespace {

class SlideSolver : public Solver {
 public:
  explicit SlideSolver(const Arguments& arguments)
      : goal_(arguments),
        fast_(arguments.has("--fast")),
        effort_(arguments.seconds("--effort")),
        checkpoint_(arguments.value("--checkpoint")),
        time_limit_(arguments.has("--time-limit")
                        ? *arguments.seconds("--time-limit")
                        : notation::default_time_limit(effort_.has_value())),
        solver_({.time_limit = time_limit_}) {}

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return {&notation::kBoardField, 1};
  }

  Report solve(const Operands& operands, const Request& request) override {
    const auto [instance, origin] = read(operands);
    Report report;
    solve_all({&instance, 1}, request.control, [&](std::size_t, const puzzle::Solution& solution) {
      report = report_on(instance, origin, solution, request);
    });
    return report;
  }

  void solve_batch(std::span<const Operands> lines, const Request& request,
                   const std::function<void(Outcome)>& emit) override {
    std::vector<puzzle::Instance> instances;
    std::vector<std::exception_ptr> errors(lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      try {
        instances.push_back(read(lines[line]).first);
      } catch (const Error&) {
        errors[line] = std::current_exception();
      }
    }
    std::size_t line = 0;
    const auto emit_errors = [&] {
      while (line < lines.size() && errors[line]) emit(errors[line++]);
    };
    emit_errors();
    solve_all(instances, request.control, [&](std::size_t index, const puzzle::Solution& solution) {
      emit(report_on(instances[index], {}, solution, request));
      ++line;
      emit_errors();
    });
    request.control.throw_if_cancelled();
  }

  [[nodiscard]] bool is_slow() const override { return true; }

 private:
  [[nodiscard]] std::pair<puzzle::Instance, Origin> read(const Operands& operands) const {
    auto [board, origin] = read_board_operand(operands, notation::kBoardField);
    try {
      puzzle::Board goal = goal_.for_shape(board.rows(), board.columns());
      return {{std::move(board), std::move(goal)}, origin};
    } catch (const InputError& error) {
      if (operands.line) operands.line->fail(error.what());
      throw;
    }
  }

  void solve_all(std::span<const puzzle::Instance> instances, const Control& control,
                 const std::function<void(std::size_t, puzzle::Solution)>& on_solution) {
    if (fast_) {
      solve_fast_batch(instances, notation::fast_budget(effort_, time_limit_), on_solution,
                       control);
    } else if (checkpoint_) {
      const auto& [board, goal] = instances.front();
      on_solution(0, solver_.solve_with_checkpoint(board, goal, *checkpoint_, control));
    } else {
      solver_.solve_batch(instances, on_solution, control);
    }
  }

  [[nodiscard]] Report report_on(const puzzle::Instance& instance, const Origin& origin,
                                 const puzzle::Solution& solution, const Request& request) const {
    Report report = solution_report(instance, solution, request);
    if (request.json) {
      report.input = {{"board", board_record(instance.board, origin)},
                      {"goal", goal_.record()},
                      {"fast", fast_},
                      {"time_limit", time_limit_}};
      if (effort_) report.input.emplace_back("effort", *effort_);
    }
    if (!fast_ && !solution.optimal) {
      report.shortfall = shortfall(solution, request.control);
      report.explains_shortfall = true;
      if (request.explain) {
        report.explanation.insert(
            0, fmt::format("The search was stopped. The best solution found has {}.\n",
                           notation::counted(solution.length(), "move")));
      }
    }
    return report;
  }

  [[nodiscard]] std::string shortfall(const puzzle::Solution& solution,
                                      const Control& control) const {
    const std::string going_on = checkpoint_ ? "; run it again to go on from the checkpoint" : "";
    if (control.is_cancelled()) return "interrupted: " + notation::bounds_text(solution) + going_on;
    return notation::time_limit_text(time_limit_, solution) +
           (checkpoint_ ? going_on : "; raise --time-limit, or use --fast");
  }

  GoalOption goal_;
  bool fast_;
  std::optional<double> effort_;
  std::optional<std::string> checkpoint_;
  double time_limit_;
  puzzle::Solver solver_;
};

Exit run_slide(const Arguments& arguments) {
  const notation::SlideOptionsGiven given{.fast = arguments.has("--fast"),
                                          .effort = arguments.has("--effort"),
                                          .time_limit = arguments.has("--time-limit"),
                                          .checkpoint = arguments.has("--checkpoint"),
                                          .moves = arguments.has("--moves"),
                                          .shorten = arguments.has("--shorten")};
  if (const std::string fault = slide_options_fault(given, true); !fault.empty()) {
    arguments.fail(fault);
  }
  if (given.moves) return run_slide_moves(arguments);
  arguments.forbid_together("--checkpoint", "--batch");
  if (arguments.value("--checkpoint") == "-") arguments.fail("--checkpoint takes a file, not -");
  return run_solver<SlideSolver>(arguments);
}

}  // namespace

Command slide_command() {
  return {
      .name = "slide",
      .summary = "Fewest moves that solve a sliding-tile board, or -1",
      .usage = {"BOARD [--checkpoint FILE]", "BOARD --fast [--effort SECONDS]",
                "BOARD --moves MOVES [--shorten]"},
      .description =
          "BOARD is any rectangle of tiles with 0 for the blank: brackets, '1 2 3/4 0 5', rows on "
          "lines or in a box, a size line and then rows, or a string of digits such as 413726580. "
          "A flat list of a square number of tiles is a square board.\n"
          "The printed number is the proven minimum. If the time limit ends the search first, the "
          "exit code is 3 and the message gives the proven lower bound and the best length found; "
          "--json has that solution. Moves are U, D, L and R: the way the tile goes.",
      .options = {GoalOption::option(),
                  {"--fast", "", "Find a short solution, which need not be the shortest"},
                  {"--effort", "SECONDS",
                   "With --fast: about how long one core looks for a shorter one"},
                  {"--checkpoint", "FILE", "Save the search here, and go on from it if it exists"},
                  {.name = "--time-limit",
                   .value = "SECONDS",
                   .help = "For each board, also as 10m or 2h; 0 for none",
                   .default_value = fmt::to_string(notation::kSlideTimeLimit)},
                  {"--moves", "MOVES",
                   "Play these, such as RRD or R2D, and print the board reached"},
                  {"--shorten", "", "Find a solution that is no longer than --moves"}},
      .examples = {{"quintet slide '[[1,2,3],[4,0,5]]'", "1"},
                   {"quintet slide '1 3 4/8 0 2/7 6 5' --goal snail", "4"},
                   {"quintet slide '4 1 2/5 0 3' --moves RDL2", "[[1,2,0],[4,5,3]]"},
                   {"quintet slide '4 1 2/5 0 3' --explain", ""}},
      .stops_cleanly = true,
      .run = run_slide,
      .verify = verify_slide,
  };
}

}  // namespace quintet::cli
