#include <fmt/format.h>

#include <algorithm>

#include "common/command/output.hpp"
#include "teach/command/commands.hpp"
#include "teach/command/problem_operand.hpp"
#include "teach/judge/language.hpp"
#include "teach/lesson/lesson.hpp"

namespace quintet::cli {
namespace {

std::string list_of_lessons() {
  std::string text =
      "Five problems, and in each an observation that replaces the obvious method.\n\n";
  for (const std::string_view problem : problem_names()) {
    text += fmt::format("  {:<8}{}\n", problem, Lesson(problem).title());
  }
  return text + "\nA good one to begin with: quintet learn symbol\n";
}

std::string first_steps(std::string_view problem, const judge::Language& language) {
  return fmt::format(
      "\nYour turn\n---------\n\n"
      "    quintet learn {0} --starter --language {1} > mine{2}\n"
      "    quintet judge {0} mine{2}\n\n"
      "If you are stuck: quintet learn {0} --hint 1\n",
      problem, language.name, language.extensions.front());
}

std::string step_after_hint(std::string_view problem, int hint, const judge::Language& language) {
  if (hint < Lesson::kHints) {
    return fmt::format("\nThe next hint: quintet learn {} --hint {}\n", problem, hint + 1);
  }
  return fmt::format("\nA short solution: quintet learn {} --solution --language {}\n", problem,
                     language.name);
}

std::string part_of_lesson(const Arguments& arguments, std::string_view problem) {
  const judge::Language& language = *std::ranges::find(
      judge::all_languages(), *arguments.value("--language"), &judge::Language::name);
  const Lesson lesson(problem);
  if (arguments.has("--starter")) return lesson.starter(language.name);
  if (arguments.has("--solution")) return lesson.solution(language.name);
  if (const auto number = arguments.integer("--hint", 1, Lesson::kHints)) {
    const auto hint = static_cast<int>(*number);
    return lesson.hint(hint) + step_after_hint(problem, hint, language);
  }
  return lesson.statement() + first_steps(problem, language);
}

Exit run_learn(const Arguments& arguments) {
  arguments.forbid_together("--hint", "--starter");
  arguments.forbid_together("--hint", "--solution");
  arguments.forbid_together("--starter", "--solution");
  const bool wants_list = arguments.operands().empty() && !arguments.has("--hint") &&
                          !arguments.has("--starter") && !arguments.has("--solution");
  print_now(wants_list ? list_of_lessons()
                       : part_of_lesson(arguments, only_problem(arguments).name));
  return Exit::answered;
}

}  // namespace

Command learn_command() {
  std::vector<std::string_view> languages;
  for (const judge::Language& language : judge::all_languages()) languages.push_back(language.name);
  return {
      .name = "learn",
      .summary = "Read a problem's lesson: its statement, three hints and a solution",
      .usage = {"[swim|slide|swap|split|symbol]"},
      .keywords = problem_names(),
      .description =
          "Without a problem, lists the lessons. With one, states it and spoils nothing. The hints "
          "go from a nudge to the observation that solves it, and why that is true.\n"
          "A starter and a solution are each a whole file that judge takes.",
      .options = {{"--hint", "N", "Print hint 1, 2 or 3"},
                  {"--starter", "", "Print an empty solution to fill in"},
                  {"--solution", "", "Print a short solution"},
                  {.name = "--language",
                   .help = "Of the starter or the solution",
                   .choices = languages,
                   .default_value = "cpp"}},
      .examples = {{"quintet learn symbol", ""},
                   {"quintet learn symbol --starter --language java > mine.java", ""},
                   {"quintet learn symbol --hint 1", ""}},
      .solver = false,
      .run = run_learn,
  };
}

}  // namespace quintet::cli
