#include "cli/frame/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "cli/frame/console.hpp"
#include "cli/frame/input_file.hpp"
#include "notation/batch_header.hpp"
#include "notation/encoding.hpp"
#include "notation/table.hpp"

namespace quintet::cli {
namespace {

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

/// The header among the first lines of a batch.
class BatchHeading {
 public:
  BatchHeading(std::span<const LineReader::Line> lines, std::span<const notation::Field> fields) {
    constexpr std::size_t kLongestHeader = 4096;
    for (const auto& line : lines.first(std::min(lines.size(), notation::kMostTitleRows + 1))) {
      if (line.bytes.size() > kLongestHeader) return;
      try {
        header_ = notation::BatchHeader::read(notation::Text(line.bytes), fields);
      } catch (const InputError&) {
        continue;  // It is reported in its turn, as a title or a bad line.
      }
      if (!header_) continue;
      header_line_ = line.number;
      return;
    }
  }

  [[nodiscard]] std::size_t header_line() const { return header_line_; }

  [[nodiscard]] Operands instance_on(LineReader::Line line) const {
    if (!header_ || line.number < header_line_ || header_->lists_only_the_fields()) {
      return {.line = batch_line_text(std::move(line))};
    }
    auto cells = header_->values_in(notation::Text(std::move(line.bytes), "", line.number));
    return {.line = cells.front(), .cells = std::move(cells)};
  }

 private:
  std::optional<notation::BatchHeader> header_;
  std::size_t header_line_ = 0;
};

}  // namespace

void run_batch(const Arguments& arguments, Solver& solver, const Request& request,
               Printer& printer) {
  if (!arguments.operands().empty()) {
    arguments.fail(fmt::format("--batch takes its instances from the file, so {} has no place",
                               notation::quote(arguments.operands()[0])));
  }
  LineReader reader(*arguments.value("--batch"));
  std::vector<LineReader::Line> lines = reader.next_lines();
  const BatchHeading heading(lines, solver.fields());

  std::deque<std::size_t> unanswered_lines;
  bool begun = false;
  const auto emit = [&](const Outcome& outcome) {
    const std::size_t line = unanswered_lines.front();
    unanswered_lines.pop_front();
    if (const auto* report = std::get_if<Report>(&outcome)) {
      printer.print(*report);
    } else if (Failure failure = failure_of(std::get<std::exception_ptr>(outcome));
               begun || line > heading.header_line() || failure.exit != Exit::bad_input) {
      printer.print(std::move(failure), line);
    } else {
      print_warning(fmt::format("line {} is left out, as a title above the header", line));
      return;
    }
    begun = true;
    if (solver.is_slow()) printer.flush();
  };
  for (; !lines.empty(); lines = reader.next_lines()) {
    std::vector<Operands> instances;
    for (LineReader::Line& line : lines) {
      if (line.number == heading.header_line()) continue;
      unanswered_lines.push_back(line.number);
      try {
        instances.push_back(heading.instance_on(std::move(line)));
      } catch (const InputError&) {
        solver.solve_batch(std::exchange(instances, {}), request, emit);
        emit(std::current_exception());
      }
    }
    solver.solve_batch(instances, request, emit);
    printer.flush();
  }
  if (!begun) print_warning(notation::quote(reader.name()) + " holds no instances");
}

}  // namespace quintet::cli
