#include "teach/judge/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/command/solver.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "teach/judge/growth_report.hpp"
#include "teach/judge/workspace.hpp"

namespace quintet::cli::judge {
namespace {

constexpr std::size_t kMostMessageLines = 20;
constexpr std::size_t kMostEarlierCases = 5;
constexpr std::size_t kWidestValue = 400;

/// A case's values hold no space and no single quote.
std::string explain_command(const check::Problem& problem, Case values) {
  std::erase(values, '"');
  std::string command = fmt::format("quintet {}", problem.name);
  for (std::string_view rest = values; !rest.empty();) {
    const std::string_view value = rest.substr(0, rest.find(' '));
    rest = notation::trim(rest.substr(value.size()));
    command += fmt::format(" {1}{0}{1}", value, value.starts_with('[') ? "'" : "");
  }
  return command + " --explain";
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return notation::is_letter(c) || notation::is_digit(c) || mentions("/._-", {&c, 1});
  };
  if (std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string escaped(word);
  notation::replace_each(escaped, "'", R"('\'')");
  return "'" + escaped + "'";
}

/// A solution that is too slow or too large needs another idea, and the lesson has it.
std::optional<std::string> hint_command(const Rejection& rejection, const check::Problem& problem) {
  if (rejection.verdict != Verdict::time_limit && rejection.verdict != Verdict::memory_limit) {
    return std::nullopt;
  }
  return fmt::format("quintet learn {} --hint 1", problem.name);
}

std::string shown_line(std::string_view bytes) {
  return notation::printable(bytes, "\t", kWidestValue);
}

/// A compiler's first lines tell the most, and a program's last.
std::string shown_messages(const Rejection& rejection) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = rejection.messages; !rest.empty();) {
    lines.push_back(notation::take_line(rest));
  }
  const std::size_t count = std::min(lines.size(), kMostMessageLines);
  const std::size_t first = rejection.verdict == Verdict::compile_error ? 0 : lines.size() - count;
  std::string text;
  for (std::size_t i = first; i < first + count; ++i) {
    text += fmt::format("  {}\n", shown_line(lines[i]));
  }
  return text;
}

std::vector<std::string> notes_on(const Rejection& rejection) {
  std::vector<std::string> notes;
  if (!rejection.advice.empty()) notes.emplace_back(rejection.advice);
  if (rejection.cases.empty()) return notes;
  if (!rejection.recurs) {
    notes.emplace_back("it did not fail again; look for randomness, or a value that is never set");
    return notes;
  }
  if (!rejection.is_located) {
    notes.emplace_back("it fails somewhere in this run of cases, but not in shorter runs");
  } else if (rejection.cases.size() > 1) {
    notes.emplace_back("it fails only after earlier cases; look for state that outlives a case");
  }
  if (!rejection.is_minimal) {
    notes.emplace_back("shrinking ran out of time, so a smaller input may fail too");
  }
  return notes;
}

std::string failure_fields(const Judgement& judgement, const check::Problem& problem) {
  const Rejection& rejection = *judgement.rejection;
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("  {:<10}{}\n", fmt::format("{}:", label), value);
  };
  add("found by", judgement.suite);
  const std::size_t earlier = rejection.cases.size() - 1;
  const std::size_t hidden = earlier - std::min(earlier, kMostEarlierCases);
  if (hidden > 0) add("after", notation::counted(hidden, "more case") + ", which --json lists");
  for (std::size_t i = hidden; i < earlier; ++i) add("after", shown_line(rejection.cases[i]));
  const Case& failing = rejection.cases.back();
  std::string explain = explain_command(problem, failing);
  if (failing.size() <= kWidestValue) {
    add("input", failing);
  } else {
    const std::string path =
        save_for_the_user(fmt::format("quintet-{}", problem.name), failing + "\n");
    add("input",
        fmt::format("{}, saved in {}", notation::counted(failing.size(), "character"), path));
    explain = fmt::format("quintet {} {} --explain", problem.name, shell_word(path));
  }
  add("expected", problem.expected(failing));
  add("actual", rejection.actual ? shown_line(*rejection.actual) : "none");
  if (!rejection.reason.empty()) add("reason", shown_line(rejection.reason));
  for (const std::string& note : notes_on(rejection)) add("note", note);
  add("explain", explain);
  if (const auto hint = hint_command(rejection, problem)) add("hint", *hint);
  return text;
}

Json failure_json(const Judgement& judgement, const check::Problem& problem) {
  const Rejection& rejection = *judgement.rejection;
  const Json notes = Json::array_of(notes_on(rejection));
  if (rejection.cases.empty()) {
    return Json::object({{"messages", rejection.messages}, {"notes", notes}});
  }
  const Case& failing = rejection.cases.back();
  return Json::object({
      {"found_by", judgement.suite},
      {"after", Json::array_of(std::span(rejection.cases).first(rejection.cases.size() - 1))},
      {"input", failing},
      {"expected", problem.expected(failing)},
      {"actual", rejection.actual},
      {"reason", rejection.reason},
      {"messages", rejection.messages},
      {"minimal", rejection.is_minimal},
      {"recurs", rejection.recurs},
      {"explain", explain_command(problem, failing)},
      {"notes", notes},
      {"hint", hint_command(rejection, problem)},
  });
}

std::string failure_text(const Judgement& judgement, const check::Problem& problem) {
  const Rejection& rejection = *judgement.rejection;
  const std::string messages = shown_messages(rejection);
  if (!rejection.cases.empty()) {
    return failure_fields(judgement, problem) + (messages.empty() ? "" : "\n") + messages;
  }
  return rejection.advice.empty() ? messages
                                  : fmt::format("  note: {}\n\n{}", rejection.advice, messages);
}

}  // namespace

std::string_view verdict_name(const Judgement& judgement) {
  constexpr std::array<std::string_view, 6> kNames{"accepted",     "wrong answer", "time limit",
                                                   "memory limit", "crash",        "compile error"};
  return kNames.at(static_cast<std::size_t>(judgement.rejection ? judgement.rejection->verdict
                                                                : Verdict::accepted));
}

std::string acceptance_note(const Judgement& judgement) {
  return fmt::format("passed {} in {}, using at most {} MB",
                     notation::counted(judgement.cases_passed, "case"),
                     duration_text(judgement.cost.seconds), (judgement.cost.peak_bytes >> 20) + 1);
}

std::string text_report(const Judgement& judgement, const check::Problem& problem) {
  std::string text = fmt::format("{}\n", verdict_name(judgement));
  if (judgement.rejection) text += failure_text(judgement, problem);
  if (judgement.growth) text += "\n" + growth_text(*judgement.growth, problem.scale);
  return text;
}

Json json_report(const Judgement& judgement, const check::Problem& problem, Json::Members input) {
  Json::Members members{
      {"command", "judge"},
      {"format", kResultFormat},
      {"input", Json::object(std::move(input))},
      {"answer", verdict_name(judgement)},
      {"cases_passed", judgement.cases_passed},
      {"failure", judgement.rejection ? failure_json(judgement, problem) : Json()},
      {"seconds", judgement.cost.seconds},
      {"peak_bytes", judgement.cost.peak_bytes},
  };
  if (judgement.growth) {
    members.emplace_back("growth", growth_json(*judgement.growth, problem.scale));
  }
  return Json::object(std::move(members));
}

}  // namespace quintet::cli::judge
