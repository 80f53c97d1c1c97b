#include <fmt/format.h>

#include <algorithm>

#include "app/commands.hpp"
#include "app/finding.hpp"
#include "app/result_splitter.hpp"
#include "common/command/console.hpp"
#include "common/command/input_file.hpp"
#include "common/command/json.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

Printable finding_line(const Finding& finding, std::size_t line, bool json) {
  const auto& [checked, unchecked] = finding.verdict;
  if (json) {
    const Json object =
        Json::object({{"command", "verify"},
                      {"input", Json::object({{"line", line}})},
                      {"answer", finding.status},
                      {finding.status == "error" ? "error" : "message", finding.message},
                      {"checked", Json::array_of(checked)},
                      {"unchecked", Json::array_of(unchecked)}});
    return Printable::streamed([object](Output& output) { object.write_to(output); });
  }
  std::string text = fmt::format("{}: line {}", finding.status, line);
  if (finding.status != "error") text += fmt::format(", {}", json_escaped(finding.command));
  text += fmt::format(": {}{}", finding.message, notation::joined(checked, "; "));
  if (!unchecked.empty()) text += ". Not checked: " + notation::joined(unchecked, "; ");
  std::ranges::replace(text, '\n', ' ');
  return printable(text);
}

Exit run_verify(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    arguments.fail("verify takes one FILE, or - for standard input");
  const Control control = make_control(arguments);
  LineReader reader(arguments.operands()[0]);
  std::optional<Exit> exit;
  Output output;
  const auto examine = [&](const std::vector<ResultSplitter::Piece>& pieces) {
    for (const ResultSplitter::Piece& piece : pieces) {
      const Finding finding = examine_result(piece.text, control);
      finding_line(finding, piece.line, arguments.has("--json")).write_to(output);
      output.write("\n");
      exit = std::max(exit.value_or(Exit::answered), finding.exit);
    }
  };
  ResultSplitter splitter;
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    for (const LineReader::Line& line : lines) {
      examine(splitter.add_line(notation::without_byte_order_mark(line.bytes), line.number));
    }
    output.flush();
  }
  examine(splitter.finish());
  output.flush();
  if (!exit) throw InputError(fmt::format("{} holds no results", notation::quote(reader.name())));
  return *exit;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Check saved --json results, without the solvers",
      .usage = {"FILE"},
      .description =
          "Reads results, one a line, indented or in an array, and checks each against its own "
          "input with plain code that "
          "shares only the file loader with the solvers. Each gets a line that says what was and "
          "was not checked. A missing or false witness is a fault (exit code 1); an input file "
          "that is "
          "gone or has changed is an error (exit code 2).",
      .options = {{"--json", "", "Print one object for each result"}},
      .examples = {{"quintet swap RXL XRL --json | quintet verify -", ""}},
      .solver = false,
      .gives_verdict = true,
      .run = run_verify,
  };
}

}  // namespace quintet::cli
