#include "cli/frame/batch.hpp"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "cli/frame/console.hpp"
#include "cli/frame/input_file.hpp"
#include "notation/batch_rows.hpp"
#include "notation/encoding.hpp"
#include "notation/table.hpp"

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
    std::vector<std::variant<Operands, std::exception_ptr>> entries;
    for (LineReader::Line& line : lines) {
      const bool had_header = rows_.has_header();
      try {
        if (auto row = rows_.add(std::move(line.bytes), line.number)) {
          entries.emplace_back(Operands{.line = row->text, .cells = std::move(row->cells)});
        }
      } catch (const InputError&) {
        entries.emplace_back(std::current_exception());
      }
      unanswered_lines_.resize(entries.size(), rows_.row_line());
      if (!had_header && rows_.has_header() && entries.size() <= notation::kMostTitleRows) {
        titles_end_ = line.number;
      }
    }
    std::vector<Operands> instances;
    for (auto& entry : entries) {
      if (auto* const instance = std::get_if<Operands>(&entry)) {
        instances.push_back(std::move(*instance));
      } else {
        solve(std::exchange(instances, {}));
        print(std::get<std::exception_ptr>(entry));
      }
    }
    solve(instances);
    printer_.flush();
  }

  /// Whether there was any instance.
  bool finish() {
    try {
      rows_.finish();
    } catch (const InputError&) {
      unanswered_lines_.push_back(rows_.row_line());
      print(std::current_exception());
    }
    return begun_;
  }

 private:
  void solve(std::span<const Operands> instances) {
    solver_.solve_batch(instances, request_, [this](const Outcome& outcome) { print(outcome); });
  }

  void print(const Outcome& outcome) {
    const std::size_t line = unanswered_lines_.front();
    unanswered_lines_.pop_front();
    if (const auto* report = std::get_if<Report>(&outcome)) {
      printer_.print(*report);
    } else if (Failure failure = failure_of(std::get<std::exception_ptr>(outcome));
               begun_ || line > titles_end_ || failure.exit != Exit::bad_input) {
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
  std::size_t titles_end_ = 0;  // Bad lines above this one, and above every answer, are titles.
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
