#include "common/command/printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/command/console.hpp"
#include "common/core/stopwatch.hpp"

namespace quintet::cli {

Printer::Printer(const Arguments& arguments)
    : command_(arguments.command().name),
      json_(arguments.has("--json")),
      stats_(arguments.has("--stats")),
      batch_(arguments.has("--batch")) {}

void Printer::print(const Report& report) {
  if (report.shortfall) note_exit(Exit::limit_reached);
  if (json_) {
    print_json(report);
  } else {
    print_plain(report);
  }
  if (report.shortfall && !batch_) print_beside(fmt::format("error: {}", *report.shortfall));
}

void Printer::print(Failure failure, std::size_t line) {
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

void Printer::note_exit(Exit exit) {
  if (exit_ != Exit::bad_input) exit_ = exit;
}

void Printer::print_beside(std::string_view message) {
  output_.flush();
  print_message(message);
}

void Printer::print_error_line(std::string message) {
  std::ranges::replace(message, '\n', ' ');
  output_.write(fmt::format("error: {}\n", printable(message)));
}

template <class Answer>
double Printer::write_answer(const Answer& answer, const Report& report) {
  const double written_before = output_.seconds_writing();
  const Stopwatch watch;
  answer.write_to(output_);
  if (!report.solves_while_writing) return report.solve_seconds;
  return report.solve_seconds + watch.seconds() - (output_.seconds_writing() - written_before);
}

void Printer::print_plain(const Report& report) {
  double seconds = report.solve_seconds;
  if (report.shortfall) {
    if (batch_) print_error_line(*report.shortfall);
    if (report.explains_shortfall) output_.write(report.explanation);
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

void Printer::print_member(std::string_view key, const Json& value) {
  output_.write(fmt::format(",\"{}\":", key));
  value.write_to(output_);
}

void Printer::print_json(const Report& report) {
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

}  // namespace quintet::cli
