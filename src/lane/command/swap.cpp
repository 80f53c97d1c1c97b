#include <array>
#include <charconv>

#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "lane/command/commands.hpp"
#include "lane/command/swap_in_step.hpp"
#include "lane/command/swap_input.hpp"
#include "lane/engine/scene.hpp"
#include "lane/picture/picture.hpp"
#include "lane/text/explain.hpp"
#include "quintet/lane.hpp"

namespace quintet::cli {
namespace {

Json swap_input_json(const SwapOperand& operand) {
  const auto write = [pieces = operand.pieces](Output& output) {
    const notation::LanePieces next = pieces;
    output.write("\"");  // No letter needs escaping.
    for (std::string_view piece = next(); !piece.empty(); piece = next()) output.write(piece);
    output.write("\"");
  };
  return input_record(operand.origin, [&] { return Json::raw(Printable::streamed(write)); });
}

/// A plan can be many times longer than its lanes, so it is worked out as it is written.
Json swap_plan_json(lane::Letters start, lane::Letters end) {
  return Json::raw(
      Printable::streamed([start = std::move(start), end = std::move(end)](Output& output) {
        std::size_t skipped = 1;  // The first entry has no comma before it.
        output.write("[");
        lane::for_each_move(start, end, [&](lane::Move move) {
          constexpr int kDigits = 20;
          std::array<char, 2 * kDigits + 4> entry{',', '['};
          char* at = std::to_chars(&entry[2], &entry[2] + kDigits, move.from).ptr;
          *at++ = ',';
          at = std::to_chars(at, at + kDigits, move.to).ptr;
          *at++ = ']';
          output.write({entry.data() + std::exchange(skipped, 0), at});
        });
        output.write("]");
      }));
}

Json swap_obstacle_json(const std::optional<lane::Obstacle>& obstacle) {
  if (!obstacle) throw IoError("the input changed while it was read");
  return Json::object({{"kind", notation::name_of(obstacle->kind)},
                       {"start", obstacle->start},
                       {"end", obstacle->end}});
}

/// Fills in --explain and --picture from `survey(cells)`.
template <class Survey>
void illustrate_swap(Report& report, const Request& request, Survey survey) {
  if (request.explain) report.explanation = notation::explain(survey(notation::kExplainedCells));
  if (request.picture != PictureFormat::none) {
    report.picture = picture::draw(survey(picture::kPicturedCells), request.picture_request());
  }
}

class SwapSolver : public Solver {
 public:
  explicit SwapSolver(const Arguments&) {}

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kLaneFields;
  }

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    const auto lanes = open_swap_operands(operands, SwapPasses{request.shows_witness()}, control);
    const lane::Letters start = timed_letters(lanes[0]);
    const lane::Letters end = timed_letters(lanes[1]);

    std::optional<SwapDecision> in_step;
    if (lanes[0].own_file && lanes[1].own_file) {
      in_step = decide_in_step(*lanes[0].own_file, *lanes[1].own_file, control);
    }

    reading_seconds_ = 0;
    const Stopwatch watch;
    const bool reachable = in_step ? in_step->reachable : lane::can_transform(start, end, control);
    Report report{.line = reachable ? "true" : "false", .answer = reachable};
    if (request.json && reachable) {
      const lane::Effort effort = lane::measure(start, end, control);
      report.witness = {{"moves", Json::raw(lane::to_string(effort.moves))},
                        {"rounds", effort.rounds},
                        {"plan", swap_plan_json(start, end)}};
    } else if (request.json) {
      report.witness = {{"obstacle", swap_obstacle_json(lane::find_obstacle(start, end, control))}};
    }
    report.solve_seconds =
        watch.seconds() - reading_seconds_ + (in_step ? in_step->solve_seconds : 0);

    if (request.json) {
      report.input = {{"start", swap_input_json(lanes[0])}, {"end", swap_input_json(lanes[1])}};
    }
    if (reachable) {
      illustrate_swap(report, request, [&](std::uint64_t cells) {
        return lane::survey_traffic(start, end, cells, control);
      });
    } else {
      illustrate_swap(report, request, [&](std::uint64_t cells) {
        return lane::survey_impasse(start, end, cells, control);
      });
    }
    return report;
  }

 private:
  /// Reading and solving take turns, so the time of reading is measured to be left out.
  lane::Letters timed_letters(const SwapOperand& operand) {
    return lane::Letters([this, next = operand.pieces] {
      const Stopwatch watch;
      const std::string_view piece = next();
      reading_seconds_ += watch.seconds();
      return piece;
    });
  }

  double reading_seconds_ = 0;
};

}  // namespace

Command swap_command() {
  return {
      .name = "swap",
      .summary = "Whether the rewrites XL->LX and RX->XR turn one string into another",
      .usage = {"START END"},
      .description =
          "Prints true or false. An L may step left and an R right, into an empty cell X. Letters "
          "may be in either case, and _ and . also mean X.\n"
          "START and END are strings, or files of any length in which white space is ignored. One "
          "operand may hold both, as the contest's input line or one a line.\n"
          "With --json, true comes with moves, rounds and a plan, and false with the first "
          "obstacle.",
      .options = {},
      .examples = {{"quintet swap RXXLRXRXL XRLXXRRLX", "true"},
                   {"quintet swap RXXL XLRX --explain", ""},
                   {"quintet swap start.txt end.txt", ""}},
      .run = run_solver<SwapSolver>,
      .verify = verify_swap,
  };
}

}  // namespace quintet::cli
