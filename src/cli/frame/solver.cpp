#include "cli/frame/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "cli/frame/console.hpp"
#include "cli/frame/failure.hpp"
#include "cli/frame/input_file.hpp"
#include "cli/frame/interrupt.hpp"
#include "core/stopwatch.hpp"
#include "notation/encoding.hpp"

namespace quintet::cli {
namespace {

/// Prints reports and errors in the form that the shared options ask for.
class Printer {
 public:
  explicit Printer(const Arguments& arguments)
      : command_(arguments.command().name),
        json_(arguments.has("--json")),
        stats_(arguments.has("--stats")),
        batch_(arguments.has("--batch")) {}

  void print(const Report& report) {
    if (report.shortfall) note_exit(Exit::limit_reached);
    if (json_) {
      print_json(report);
    } else {
      print_plain(report);
    }
    if (report.shortfall && !batch_) print_beside(fmt::format("error: {}", *report.shortfall));
  }

  /// A bad line of a batch.
  void print(Failure failure, std::size_t line) {
    if (!failure.message.starts_with("line "))
      failure.message.insert(0, fmt::format("line {}: ", line));
    note_exit(failure.exit);
    if (json_) {
      Json::object({{"command", command_}, {"error", failure.message}}).write_to(output_);
      output_.write("\n");
    } else {
      print_error_line(failure.message);
    }
  }

  void flush() { output_.flush(); }
  [[nodiscard]] Exit exit() const { return exit_; }

 private:
  void note_exit(Exit exit) {
    if (exit_ != Exit::bad_input) exit_ = exit;
  }

  void print_beside(std::string_view message) {
    output_.flush();
    print_message(message);
  }

  void print_error_line(std::string message) {
    std::ranges::replace(message, '\n', ' ');
    output_.write(fmt::format("error: {}\n", message));
  }

  /// Writes the answer, and returns the whole solving time.
  template <class Answer>
  double write_answer(const Answer& answer, const Report& report) {
    if (!report.solves_while_writing) {
      answer.write_to(output_);
      return report.solve_seconds;
    }
    const double written_before = output_.seconds_writing();
    const Stopwatch watch;
    answer.write_to(output_);
    return report.solve_seconds + watch.seconds() - (output_.seconds_writing() - written_before);
  }

  void print_plain(const Report& report) {
    double seconds = report.solve_seconds;
    if (report.shortfall) {
      if (batch_) print_error_line(*report.shortfall);
    } else {
      if (report.line) {
        seconds = write_answer(*report.line, report);
        output_.write("\n");
      }
      output_.write(report.explanation);
    }
    if (!stats_) return;
    std::string stats = fmt::format("solve_seconds={:.9f}", seconds);
    for (const auto& [name, count] : report.counters) stats += fmt::format(" {}={}", name, count);
    print_beside(stats);
  }

  void print_member(std::string_view key, const Json& value) {
    output_.write(fmt::format(",\"{}\":", key));
    value.write_to(output_);
  }

  void print_json(const Report& report) {
    output_.write(fmt::format(R"({{"command":"{}","format":{})", command_, kResultFormat));
    print_member("input", Json::object(report.input));
    output_.write(",\"answer\":");
    const double seconds = write_answer(report.answer, report);
    for (const auto& [key, value] : report.witness) print_member(key, value);
    if (!report.explanation.empty()) print_member("explanation", report.explanation);
    if (report.shortfall && batch_) print_member("error", *report.shortfall);
    if (stats_) {
      Json::Members stats{{"solve_seconds", seconds}};
      for (const auto& [name, count] : report.counters) stats.emplace_back(name, count);
      print_member("stats", Json::object(std::move(stats)));
    }
    output_.write("}\n");
  }

  std::string_view command_;
  bool json_;
  bool stats_;
  bool batch_;
  Output output_;
  Exit exit_ = Exit::answered;
};

/// Refuses a picture that could not be written, before any work is done for it.
PictureFormat checked_picture_format(const Arguments& arguments, const Solver& solver,
                                     Overwrite overwrite) {
  const auto path = arguments.value("--picture");
  if (!path) return PictureFormat::none;
  arguments.forbid_together("--picture", "--batch");
  const std::string extension = std::filesystem::path(*path).extension();
  const bool png = solver.draws_png() && notation::equal_ignoring_case(extension, ".png");
  if (!png && !notation::equal_ignoring_case(extension, ".svg")) {
    arguments.fail(fmt::format("--picture takes a name that ends in .svg{}, not {}",
                               solver.draws_png() ? " or .png" : "", notation::quote(*path)));
  }
  for (const std::string& operand : arguments.operands()) {
    std::error_code ignored;
    if (std::filesystem::equivalent(operand, *path, ignored)) {
      arguments.fail(
          fmt::format("--picture would replace the input, {}", notation::quote(operand)));
    }
  }
  const StagedFile trial(*path, overwrite);
  return png ? PictureFormat::png : PictureFormat::svg;
}

void run_one(const Arguments& arguments, Solver& solver, const Request& request, Printer& printer) {
  if (arguments.operands().empty()) {
    arguments.fail(fmt::format("nothing to solve; usage: quintet {} {}", arguments.command().name,
                               arguments.command().usage.front()));
  }
  const Report report = solver.solve({.words = arguments.operands()}, request);
  if (request.picture != PictureFormat::none && !report.picture.empty()) {
    catch_interrupts();
    StagedFile file(*arguments.value("--picture"), request.overwrite);
    file.append(report.picture);
    file.commit();
  }
  printer.print(report);
}

/// A spreadsheet quotes a cell that holds commas, and doubles the quotes in it. Where the line is
/// one such cell, those marks become spaces, so that messages still name the right column.
notation::Text batch_line_text(LineReader::Line line) {
  notation::Text text(std::move(line.bytes), "", line.number);
  const std::string_view view = text.view();
  if (view.size() < 2 || !view.starts_with('"') || !view.ends_with('"')) return text;
  std::string cell(view);
  cell.front() = cell.back() = ' ';
  for (auto at = cell.find('"'); at != std::string::npos; at = cell.find('"', at + 2)) {
    if (cell[at + 1] != '"') return text;
    cell[at] = ' ';
  }
  return notation::Text(std::move(cell), "", line.number);
}

void run_batch(const Arguments& arguments, Solver& solver, const Request& request,
               Printer& printer) {
  if (!arguments.operands().empty()) {
    arguments.fail(fmt::format("--batch takes its instances from the file, so {} has no place",
                               notation::quote(arguments.operands()[0])));
  }
  std::deque<std::size_t> unanswered_lines;
  const auto emit = [&](const Outcome& outcome) {
    if (const auto* report = std::get_if<Report>(&outcome)) {
      printer.print(*report);
    } else {
      printer.print(failure_of(std::get<std::exception_ptr>(outcome)), unanswered_lines.front());
    }
    unanswered_lines.pop_front();
    if (solver.is_slow()) printer.flush();
  };
  LineReader reader(*arguments.value("--batch"));
  std::vector<LineReader::Line> lines = reader.next_lines();
  if (lines.empty()) print_warning(notation::quote(reader.name()) + " holds no instances");
  for (; !lines.empty(); lines = reader.next_lines()) {
    std::vector<Operands> instances;
    for (LineReader::Line& line : lines) {
      unanswered_lines.push_back(line.number);
      try {
        instances.push_back({.line = batch_line_text(std::move(line))});
      } catch (const InputError&) {
        solver.solve_batch(std::exchange(instances, {}), request, emit);
        emit(std::current_exception());
      }
    }
    solver.solve_batch(instances, request, emit);
    printer.flush();
  }
}

}  // namespace

void Solver::solve_batch(std::span<const Operands> instances, const Request& request,
                         const std::function<void(Outcome)>& emit) {
  for (const Operands& instance : instances) {
    request.control.throw_if_cancelled();
    Outcome outcome;
    try {
      outcome = solve(instance, request);
    } catch (...) {
      outcome = std::current_exception();
    }
    emit(std::move(outcome));
  }
}

Exit run_solver(const Arguments& arguments, Solver& solver) {
  Request request{.json = arguments.has("--json"),
                  .explain = arguments.has("--explain"),
                  .overwrite = Overwrite{arguments.has("--overwrite")},
                  .control = make_control(arguments)};
  request.picture = checked_picture_format(arguments, solver, request.overwrite);
  Printer printer(arguments);
  try {
    (arguments.has("--batch") ? run_batch : run_one)(arguments, solver, request, printer);
  } catch (const Cancelled&) {
    printer.flush();  // The lines answered so far are not lost.
    throw;
  }
  printer.flush();
  return printer.exit();
}

}  // namespace quintet::cli
