#include "quintet/puzzle.hpp"

#include <fmt/format.h>
#include <nanobind/stl/optional.h>

#include <chrono>
#include <future>
#include <optional>
#include <string>

#include "bindings.hpp"
#include "common/text/durations.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/engine/play.hpp"
#include "puzzle/text/board.hpp"
#include "puzzle/text/explain.hpp"
#include "puzzle/text/moves.hpp"
#include "puzzle/text/search_options.hpp"
#include "puzzle/text/time_limit.hpp"

namespace quintet::python {
namespace {

using puzzle::Board;

Board read_board_text(std::string_view text, const notation::Field& field) {
  return unlocked(1, [&](const Control& control) {
    return notation::read_board(values_of({&text, 1}, {&field, 1})[0], control.on_warning);
  });
}

Board read_goal(std::string_view text, const Board& board) {
  if (const auto name = notation::goal_named(text)) {
    return puzzle::make_goal(board.rows(), board.columns(), *name);
  }
  try {
    return read_board_text(text, notation::kGoalField);
  } catch (const InputError& error) {
    throw InputError(fmt::format("goal takes last, first, snail or a board: {}", error.what()));
  }
}

/// A search can leave its first thread waiting for long, so it runs on a thread of its own while
/// the caller's watches for signals.
nb::tuple watch_search(unsigned threads, double time_limit,
                       const std::function<puzzle::Solution(const Control&)>& search) {
  const puzzle::Solution found = unlocked(threads, [&](const Control& control) {
    auto running = std::async(std::launch::async, [&] { return search(control); });
    while (running.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
      if (control.is_cancelled()) break;
    }
    return running.get();
  });
  return nb::make_tuple(found.length(), found.tiles, found.moves, found.optimal, found.lower_bound,
                        found.nodes, found.seconds, notation::time_limit_text(time_limit, found));
}

nb::tuple slide_fast(const Board& board, const Board& goal, std::optional<double> effort,
                     double time_limit, unsigned threads) {
  return watch_search(threads, time_limit, [&](const Control& control) {
    return solve_fast_on(board, goal, notation::fast_budget(effort, time_limit), control);
  });
}

nb::tuple shorten_moves(const Board& board, const Board& goal, std::string_view moves,
                        unsigned threads) {
  return watch_search(threads, 0,
                      [&](const Control& control) { return shorten(board, goal, moves, control); });
}

}  // namespace

void bind_puzzle(nb::module_& module) {
  nb::class_<Board>(module, "Board")
      .def_prop_ro("rows", &Board::rows)
      .def_prop_ro("columns", &Board::columns)
      .def_prop_ro("tiles", &Board::tiles);
  module.def("read_board",
             [](std::string_view text) { return read_board_text(text, notation::kBoardField); });
  module.attr("SLIDE_TIME_LIMIT") = static_cast<int>(notation::kSlideTimeLimit);
  module.def("read_goal", read_goal);
  module.def("slide_fast", slide_fast, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg());
  module.def("default_time_limit", notation::default_time_limit);
  module.def(
      "slide_options_fault",
      [](bool fast, bool effort, bool time_limit, bool checkpoint, bool moves, bool shorten) {
        return notation::slide_options_fault({fast, effort, time_limit, checkpoint, moves, shorten},
                                             false);
      },
      nb::arg("fast"), nb::arg("effort"), nb::arg("time_limit"), nb::arg("checkpoint"),
      nb::arg("moves"), nb::arg("shorten"));
  module.def("shorten", shorten_moves);
  module.attr("DURATION_FORMS") = notation::kDurationForms;
  module.def("parse_duration", notation::parse_duration);
  module.def("read_moves", [](std::string text) {
    return notation::read_moves(notation::Text(std::move(text)));
  });
  module.def("play", [](const Board& board, std::string_view moves) {
    return nb::make_tuple(play(board, moves), record_of(board, moves).tiles);
  });
  module.def("explain_play", [](const Board& board, const Board& goal, std::string_view moves) {
    return notation::explain_play(board, goal, record_of(board, moves));
  });
  nb::class_<puzzle::Solver>(module, "Solver")
      .def("__init__",
           [](puzzle::Solver* solver, double time_limit) {
             new (solver) puzzle::Solver({.time_limit = time_limit});
           })
      .def("solve", [](puzzle::Solver& solver, const Board& board, const Board& goal,
                       const nb::bytes& checkpoint, double time_limit, unsigned threads) {
        const std::string path(checkpoint.c_str(), checkpoint.size());
        return watch_search(threads, time_limit, [&](const Control& control) {
          return path.empty() ? solver.solve(board, goal, control)
                              : solver.solve_with_checkpoint(board, goal, path, control);
        });
      });
}

}  // namespace quintet::python
