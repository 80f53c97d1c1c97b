#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/commands.hpp"
#include "cli/frame/console.hpp"
#include "cli/frame/failure.hpp"
#include "cli/frame/input_file.hpp"
#include "cli/frame/solver.hpp"
#include "cli/verify/claim.hpp"
#include "notation/encoding.hpp"

namespace quintet::cli {
namespace {

constexpr std::size_t kDeepestClaim = 32;

/// Refuses runaway nesting before the parser allocates a value for each bracket.
void require_shallow_json(std::string_view line) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++i;
    } else if (c == ']' || c == '}') {
      depth -= depth > 0;
    } else if ((c == '[' || c == '{') && ++depth > kDeepestClaim) {
      throw InputError(fmt::format("column {}: no result nests {} deep", i + 1, depth));
    }
  }
}

Claim parse_claim(const std::string& line) {
  require_shallow_json(line);
  Claim result;
  try {
    result = Claim::parse(line);
  } catch (const Claim::parse_error& error) {
    throw InputError(fmt::format(
        "column {}: this is not JSON; save results with --json, one a line", error.byte));
  } catch (const Claim::out_of_range&) {
    throw InputError("a number here is too large for JSON");
  }
  if (!result.is_object() || !result.contains("command") || !result["command"].is_string()) {
    throw InputError("this is not a result of quintet: it has no \"command\"");
  }
  if (result.contains("format") && result["format"] != kResultFormat) {
    throw InputError(fmt::format("this release reads only results of format {}", kResultFormat));
  }
  return result;
}

check::Verdict check_claim(const Claim& result, const Control& control) {
  using Verifier = std::pair<std::string_view, decltype(&verify_swim)>;
  const std::array<Verifier, 7> verifiers = {{{"swim", verify_swim},
                                              {"flood", verify_flood},
                                              {"fill", verify_fill},
                                              {"slide", verify_slide},
                                              {"swap", verify_swap},
                                              {"split", verify_split},
                                              {"symbol", verify_symbol}}};
  const auto& command = result["command"].get_ref<const std::string&>();
  const auto* verifier = std::ranges::find(verifiers, command, &Verifier::first);
  if (verifier == verifiers.end()) {
    throw InputError(fmt::format("{} is no command that gives results", notation::quote(command)));
  }
  try {
    return verifier->second(result, control);
  } catch (const Claim::exception& error) {
    const std::string_view detail = error.what();  // After a tag in brackets.
    throw check::Fault(
        fmt::format("the result is incomplete: {}", detail.substr(detail.find("] ") + 2)));
  } catch (const InputError& error) {
    throw check::Fault(fmt::format("the result is malformed: {}", error.what()));
  }
}

/// What became of one line.
struct Finding {
  std::string_view status;
  Exit exit = Exit::answered;
  std::string command{};
  std::string message{};
  check::Verdict verdict{};
};

Finding examine_line(const std::string& line, const Control& control) {
  std::string command;
  try {
    const Claim result = parse_claim(line);
    command = result["command"];
    if (result.contains("error") && !result.contains("input")) {
      return {"skipped", Exit::answered, command, "the line records an error, and claims nothing"};
    }
    return {"ok", Exit::answered, command, "", check_claim(result, control)};
  } catch (const check::Fault& fault) {
    return {"fault", Exit::fault_found, command, fault.what()};
  } catch (...) {
    const Failure failure = failure_of(std::current_exception());
    return {"error", failure.exit, command, failure.message};
  }
}

std::string joined_clauses(const std::vector<std::string>& clauses) {
  std::string text;
  for (const std::string& clause : clauses) text.append(text.empty() ? "" : "; ").append(clause);
  return text;
}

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
  text += fmt::format(": {}{}", finding.message, joined_clauses(checked));
  if (!unchecked.empty()) text += fmt::format(". Not checked: {}", joined_clauses(unchecked));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

Exit run_verify(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    arguments.fail("verify takes one FILE, or - for standard input");
  const Control control = make_control(arguments);
  LineReader reader(arguments.operands()[0]);
  std::optional<Exit> exit;
  Output output;
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    for (const LineReader::Line& line : lines) {
      const Finding finding = examine_line(line.bytes, control);
      finding_line(finding, line.number, arguments.has("--json")).write_to(output);
      output.write("\n");
      exit = std::max(exit.value_or(Exit::answered), finding.exit);
    }
    output.flush();
  }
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
          "Reads results, one a line, and checks each against its own input with plain code that "
          "shares nothing with the solvers. Each gets a line that says what was checked, and what "
          "was not. A missing or false witness is a fault (exit code 1); an input file that is "
          "gone or has changed is an error (exit code 2).",
      .options = {{"--json", "", "Print one object for each result"}},
      .examples = {{"quintet swap RXL XRL --json | quintet verify -", ""}},
      .solver = false,
      .run = run_verify,
  };
}

}  // namespace quintet::cli
