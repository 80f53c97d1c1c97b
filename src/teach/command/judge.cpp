#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include "common/command/console.hpp"
#include "common/command/solver.hpp"
#include "common/core/staged_file.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/sizes.hpp"
#include "teach/command/commands.hpp"
#include "teach/command/problem_operand.hpp"
#include "teach/judge/folder.hpp"
#include "teach/judge/report.hpp"

namespace quintet::cli {
namespace judge {
namespace {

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
    const double seconds = *arguments.seconds(option);
    return seconds > 0 ? seconds : std::numeric_limits<double>::infinity();
  };
  return {.limits = {seconds_for("--time-limit"), memory_limit_bytes(arguments)},
          .seconds_to_shrink = seconds_for("--shrink-limit"),
          .seed = static_cast<std::uint64_t>(*arguments.integer("--seed", 0)),
          .measures_growth = arguments.has("--growth")};
}

/// What the operands after the problem name.
enum class Subject { solution, folder, program };

Subject chosen_subject(const Arguments& arguments) {
  const auto& operands = arguments.operands();
  const std::size_t after_dashes = arguments.operands_after_dashes();
  if (operands.size() != 1 + std::max<std::size_t>(after_dashes, 1)) {
    arguments.fail(
        "judge takes the problem, and then either one SOLUTION file, one FOLDER or -- COMMAND...");
  }
  const std::string& word = operands[1];
  const bool is_source = language_of(word) != nullptr;
  if (after_dashes == 0) {
    std::error_code ignored;
    if (std::filesystem::is_directory(word, ignored)) return Subject::folder;
    if (is_source) return Subject::solution;
    arguments.fail(
        fmt::format("{} is no folder, and no {} file; to judge a program, put -- before it",
                    notation::quote(word), usual_extensions()));
  }
  // A file whose name begins with a dash can only stand after `--`.
  const bool can_run = word.find('/') != std::string::npos && access(word.c_str(), X_OK) == 0;
  const bool is_file =
      after_dashes == 1 && is_source && !can_run && access(word.c_str(), F_OK) == 0;
  return is_file ? Subject::solution : Subject::program;
}

Json::Members input_members(const check::Problem& problem, const char* subject, Json value,
                            const Settings& settings) {
  const auto seconds = [](double limit) { return std::isfinite(limit) ? limit : 0; };
  return {{"problem", problem.name},
          {subject, std::move(value)},
          {"seed", settings.seed},
          {"time_limit", seconds(settings.limits.seconds)},
          {"memory_limit", settings.limits.bytes},
          {"shrink_limit", seconds(settings.seconds_to_shrink)}};
}

void say_it_is_no_sandbox(const Arguments& arguments) {
  if (arguments.has("--quiet")) return;
  print_message("note: the judge is no sandbox; the solution runs with your rights");
}

Exit run_on_one(const Arguments& arguments, const check::Problem& problem, bool is_source) {
  if (arguments.has("--table")) arguments.fail("--table is for a FOLDER of solutions");
  const std::vector<std::string> words(arguments.operands().begin() + 1,
                                       arguments.operands().end());
  const Settings settings = chosen_settings(arguments);
  const Control control = make_control(arguments);
  const auto source = is_source ? std::optional(read_source(words[0])) : std::nullopt;

  say_it_is_no_sandbox(arguments);
  const Judgement judgement = source ? judge_source(*source, problem, settings, control)
                                     : judge_program({words}, problem, settings, control);
  clear_progress();

  if (arguments.has("--json")) {
    print_json_line(
        json_report(judgement, problem,
                    source ? input_members(problem, "solution", source->path, settings)
                           : input_members(problem, "program", Json::array_of(words), settings)));
  } else {
    if (!judgement.rejection && !arguments.has("--quiet")) {
      print_message(fmt::format("{}, with seed {}", acceptance_note(judgement), settings.seed));
    }
    print_now(text_report(judgement, problem));
  }
  return judgement.rejection ? Exit::fault_found : Exit::answered;
}

/// The file for the table, if it has one. It is refused before any work is done for it.
std::optional<StagedFile> staged_table(const Arguments& arguments) {
  const std::string path = arguments.value("--table").value_or("-");
  if (path == "-") return std::nullopt;
  if (!notation::equal_ignoring_case(std::filesystem::path(path).extension().string(), ".csv")) {
    arguments.fail(
        fmt::format("--table takes a name that ends in .csv, or -, not {}", notation::quote(path)));
  }
  return std::optional<StagedFile>(std::in_place, path, Overwrite{arguments.has("--overwrite")});
}

Exit run_on_folder(const Arguments& arguments, const check::Problem& problem) {
  if (arguments.has("--growth")) arguments.fail("--growth times one solution, not a FOLDER");
  const std::string& folder = arguments.operands()[1];
  const Settings settings = chosen_settings(arguments);
  std::optional<StagedFile> table = staged_table(arguments);

  say_it_is_no_sandbox(arguments);
  const std::vector<JudgedFile> files =
      judge_folder(folder, problem, settings, make_control(arguments));
  clear_progress();

  if (table) {
    table->append(folder_table(files, problem));
    table->commit();
  }
  const auto accepted = std::ranges::count_if(files, &JudgedFile::is_accepted);
  const std::string summary = fmt::format("{} of {} accepted", accepted, files.size());
  if (arguments.has("--json")) {
    print_json_line(
        Json::object({{"command", "judge"},
                      {"format", kResultFormat},
                      {"input", Json::object(input_members(problem, "folder", folder, settings))},
                      {"answer", summary},
                      {"table", folder_json(files, problem)}}));
  } else {
    print_now(table ? summary + "\n" : folder_table(files, problem));
  }
  return accepted == std::ssize(files) ? Exit::answered : Exit::fault_found;
}

Exit run(const Arguments& arguments) {
  const check::Problem problem = chosen_problem(arguments);
  const Subject subject = chosen_subject(arguments);
  return subject == Subject::folder ? run_on_folder(arguments, problem)
                                    : run_on_one(arguments, problem, subject == Subject::solution);
}

}  // namespace
}  // namespace judge

Command judge_command() {
  return {
      .name = "judge",
      .summary = "Test your own solution, and shrink a failure to a minimal input",
      .usage = {"swim|slide|swap|split|symbol SOLUTION [--growth]",
                "swim|slide|swap|split|symbol FOLDER [--table FILE]",
                "swim|slide|swap|split|symbol -- COMMAND..."},
      .keywords = problem_names(),
      .description =
          "A SOLUTION is a " + judge::usual_extensions() +
          " file, just as the contest's editor "
          "has it; learn --starter prints an empty one. Each such file in a FOLDER gets a row of a "
          "table. A COMMAND reads one instance a line, as bare values with a space between them, "
          "and prints one answer a line.\n"
          "It gets the examples, all small cases, cases made to catch common mistakes, and the "
          "largest cases. The verdict is accepted (exit code 0), or wrong answer, time limit, "
          "memory limit, crash or compile error (exit code 1).\n"
          "This is no sandbox: the solution runs with your rights, so judge only code you trust.",
      .options = {{"--growth", "", "Also time it at growing sizes, and say what that means"},
                  {"--table", "FILE", "Write a FOLDER's table to a .csv file"},
                  {"--overwrite", "", "Let the table replace an existing file"},
                  {.name = "--seed",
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
                   {"quintet judge symbol mine.java --growth", ""},
                   {"quintet judge swim homework --table marks.csv", ""},
                   {"quintet judge symbol -- ruby mine.rb", ""}},
      .solver = false,
      .stops_cleanly = true,
      .gives_verdict = true,
      .run = judge::run,
  };
}

}  // namespace quintet::cli
