#include "common/command/batch.hpp"

#include <fmt/format.h>

#include <deque>
#include <utility>

#include "common/command/console.hpp"
#include "common/command/input_file.hpp"
#include "common/text/batch_rows.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

/// Solves a batch's rows in the groups in which they arrive, and prints their outcomes in order.
class Batch {
 public:
  Batch(Solver& solver, const Request& request, Printer& printer)
      : solver_(solver),
        request_(request),
        printer_(printer),
        rows_(solver.fields(), print_warning) {}

  void answer(std::vector<LineReader::Line> lines) {
    for (LineReader::Line& line : lines) rows_.add(std::move(line.bytes), line.number);
    answer_complete_rows();
  }

  /// Whether there was any instance.
  bool finish() {
    rows_.finish();
    answer_complete_rows();
    return begun_;
  }

 private:
  void answer_complete_rows() {
    std::vector<Operands> instances;
    for (notation::BatchEntry& entry : rows_.take()) {
      unanswered_lines_.push_back(entry.line);
      if (auto* const row = std::get_if<notation::BatchRow>(&entry.row)) {
        instances.push_back({.line = row->text, .cells = std::move(row->cells)});
      } else {
        solve(std::exchange(instances, {}));
        print(std::get<std::exception_ptr>(entry.row));
      }
    }
    solve(instances);
    printer_.flush();
  }

  void solve(std::span<const Operands> instances) {
    solver_.solve_batch(instances, request_, [this](const Outcome& outcome) { print(outcome); });
  }

  void print(const Outcome& outcome) {
    const std::size_t line = unanswered_lines_.front();
    unanswered_lines_.pop_front();
    if (const auto* report = std::get_if<Report>(&outcome)) {
      printer_.print(*report);
    } else if (Failure failure = failure_of(std::get<std::exception_ptr>(outcome));
               begun_ || line > rows_.titles_end() || failure.exit != Exit::bad_input) {
      printer_.print(std::move(failure), line);
    } else {
      print_warning(fmt::format("line {} is left out, as a title above the header", line));
      return;
    }
    begun_ = true;
    if (solver_.is_slow()) printer_.flush();
  }

  Solver& solver_;
  const Request& request_;
  Printer& printer_;
  notation::BatchRows rows_;
  std::deque<std::size_t> unanswered_lines_;
  bool begun_ = false;
};

}  // namespace

void run_batch(const Arguments& arguments, Solver& solver, const Request& request,
               Printer& printer) {
  if (!arguments.operands().empty()) {
    arguments.fail(fmt::format("--batch takes its instances from the file, so {} has no place",
                               notation::quote(arguments.operands()[0])));
  }
  LineReader reader(*arguments.value("--batch"));
  Batch batch(solver, request, printer);
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    batch.answer(std::move(lines));
  }
  if (!batch.finish()) print_warning(notation::quote(reader.name()) + " holds no instances");
}

}  // namespace quintet::cli
