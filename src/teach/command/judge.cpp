#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/command/console.hpp"
#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/sizes.hpp"
#include "teach/command/commands.hpp"
#include "teach/judge/report.hpp"
#include "teach/judge/source.hpp"

namespace quintet::cli {
namespace judge {
namespace {

constexpr std::size_t kLargestSourceBytes = std::size_t{16} << 20;
constexpr std::uint64_t kLargestStackBytes = std::uint64_t{256} << 20;

check::Problem chosen_problem(const Arguments& arguments) {
  const auto& operands = arguments.operands();
  const bool is_named = operands.size() > arguments.operands_after_dashes();
  std::vector<std::string_view> names;
  for (const check::Problem& problem : check::all_problems()) {
    if (is_named && problem.name == operands[0]) return problem;
    names.push_back(problem.name);
  }
  arguments.fail(fmt::format("judge takes the problem first: swim, slide, swap, split or symbol{}",
                             is_named ? fmt::format(", not {}{}", notation::quote(operands[0]),
                                                    suggestion(operands[0], names))
                                      : ""));
}

std::uint64_t memory_limit_bytes(const Arguments& arguments) {
  const std::string size = *arguments.value("--memory-limit");
  try {
    const std::uint64_t bytes = notation::read_size(notation::parse_real(size) ? size + "M" : size);
    if (bytes < std::uint64_t{1} << 20) throw InputError("no program runs in less than 1M");
    return bytes;
  } catch (const InputError& error) {
    arguments.fail(fmt::format("--memory-limit: {}", error.what()));
  }
}

Settings chosen_settings(const Arguments& arguments) {
  const auto seconds_for = [&](std::string_view option) {
    const double seconds = *arguments.real(option, 0);
    return seconds > 0 ? seconds : std::numeric_limits<double>::infinity();
  };
  return {.limits = {seconds_for("--time-limit"), memory_limit_bytes(arguments)},
          .seconds_to_shrink = seconds_for("--shrink-limit"),
          .seed = static_cast<std::uint64_t>(*arguments.integer("--seed", 0))};
}

Json seconds_json(double seconds) { return std::isfinite(seconds) ? seconds : 0; }

/// The source file that the operands name, or nothing if they give a COMMAND.
std::optional<std::string> source_path(const Arguments& arguments) {
  const auto& operands = arguments.operands();
  const std::size_t after_dashes = arguments.operands_after_dashes();
  if (operands.size() != 1 + std::max<std::size_t>(after_dashes, 1)) {
    arguments.fail("judge takes the problem, and then either one SOLUTION file or -- COMMAND...");
  }
  const std::string& word = operands[1];
  if (after_dashes == 0) {
    if (language_of(word)) return word;
    arguments.fail(fmt::format("{} is no .cpp or .py file; to judge a program, put -- before it",
                               notation::quote(word)));
  }
  // A file whose name begins with a dash can only stand after `--`.
  const bool can_run = word.find('/') != std::string::npos && access(word.c_str(), X_OK) == 0;
  if (after_dashes == 1 && language_of(word) && !can_run && access(word.c_str(), F_OK) == 0) {
    return word;
  }
  return std::nullopt;
}

Source read_source(const std::string& path) {
  InputFile file(path);
  if (file.size() > kLargestSourceBytes) {
    throw LimitError(fmt::format("{} is larger than {} MB, the limit for a solution",
                                 notation::quote(path), kLargestSourceBytes >> 20));
  }
  try {
    return {path, language_of(path).value(), notation::decode(file.read_rest())};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", notation::quote(path), error.what()));
  }
}

Judgement judge_source(const Source& source, const check::Problem& problem,
                       const Settings& settings, const Control& control) {
  const Workspace workspace;
  Build build = build_solution(source, problem, workspace, control);
  if (!build.program) {
    return {.rejection = Rejection{.verdict = Verdict::compile_error, .messages = build.messages}};
  }
  // Deep recursion has room, and endless recursion is a crash before it is a memory limit.
  build.program->stack_bytes = std::min(kLargestStackBytes, settings.limits.bytes / 2);
  return judge_program(*build.program, problem, settings, control);
}

Exit run(const Arguments& arguments) {
  const check::Problem problem = chosen_problem(arguments);
  const std::optional<std::string> path = source_path(arguments);
  const std::vector<std::string> command(arguments.operands().begin() + 1,
                                         arguments.operands().end());
  const Settings settings = chosen_settings(arguments);
  const Control control = make_control(arguments);
  const auto source = path ? std::optional(read_source(*path)) : std::nullopt;

  const bool quiet = arguments.has("--quiet");
  if (!quiet) print_message("note: the judge is no sandbox; the solution runs with your rights");
  const Judgement judgement = source ? judge_source(*source, problem, settings, control)
                                     : judge_program({command}, problem, settings, control);
  clear_progress();

  if (arguments.has("--json")) {
    Output output;
    json_report(judgement, problem,
                {{"problem", problem.name},
                 {path ? "solution" : "program", path ? Json(*path) : Json::array_of(command)},
                 {"seed", settings.seed},
                 {"time_limit", seconds_json(settings.limits.seconds)},
                 {"memory_limit", settings.limits.bytes},
                 {"shrink_limit", seconds_json(settings.seconds_to_shrink)}})
        .write_to(output);
    output.write("\n");
    output.flush();
  } else {
    if (!judgement.rejection && !quiet) {
      print_message(fmt::format("passed {}, with seed {}",
                                notation::counted(judgement.cases_passed, "case"), settings.seed));
    }
    print_now(text_report(judgement, problem));
  }
  return judgement.rejection ? Exit::fault_found : Exit::answered;
}

}  // namespace
}  // namespace judge

Command judge_command() {
  return {
      .name = "judge",
      .summary = "Test your own solution, and shrink a failure to a minimal input",
      .usage = {"swim|slide|swap|split|symbol SOLUTION.cpp|SOLUTION.py",
                "swim|slide|swap|split|symbol -- COMMAND..."},
      .keywords = {"swim", "slide", "swap", "split", "symbol"},
      .description =
          "A source file holds the contest's class Solution, just as it is pasted; $CXX and "
          "$PYTHON choose the tools. A COMMAND reads one instance a line, as bare values with a "
          "space between them, and prints one answer a line.\n"
          "It gets the examples, all small cases, cases made to catch common mistakes, and the "
          "largest cases. The verdict is accepted (exit code 0), or wrong answer, time limit, "
          "memory limit, crash or compile error (exit code 1).\n"
          "This is no sandbox: the solution runs with your rights, so judge only code you trust.",
      .options = {{.name = "--seed",
                   .value = "N",
                   .help = "Choose the random cases",
                   .default_value = "0"},
                  {.name = "--time-limit",
                   .value = "SECONDS",
                   .help = "For each case; 0 for none",
                   .default_value = "2"},
                  {.name = "--memory-limit",
                   .value = "SIZE",
                   .help = "For each case, such as 256M or 2G",
                   .default_value = "512M"},
                  {.name = "--shrink-limit",
                   .value = "SECONDS",
                   .help = "For shrinking a failure; 0 for none",
                   .default_value = "10"},
                  {"--json", "", "Print one object, with the verdict and any failure"}},
      .examples = {{"quintet judge swap solution.cpp", ""},
                   {"quintet judge symbol -- java Main", ""}},
      .solver = false,
      .stops_cleanly = true,
      .gives_verdict = true,
      .run = judge::run,
  };
}

}  // namespace quintet::cli
