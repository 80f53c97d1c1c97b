#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "common/command/command.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {
namespace {

/// Negative numbers and a lone "-" are operands.
bool looks_like_option(std::string_view word) {
  const std::size_t dashes = word.find_first_not_of('-');
  return (dashes == 1 || dashes == 2) && notation::is_letter(word[dashes]);
}

/// Writes `--from A B` as `--from A --from B`, so that no operand after it is swallowed.
/// Throws: InputError if an option lacks its value, or a flag has one.
std::vector<std::string> with_options_repeated(const Arguments& arguments,
                                               const std::vector<Option>& options,
                                               const std::vector<std::string>& words) {
  const auto option_in = [&](std::string_view word) {
    return std::ranges::find(options, word.substr(0, word.find('=')), &Option::name);
  };
  std::vector<std::string> spelled;
  for (std::size_t i = 0; i < words.size();) {
    const auto option = option_in(words[i]);
    spelled.push_back(words[i++]);
    if (option == options.end()) continue;
    const std::size_t attached = spelled.back().size() - option->name.size();  // With its '='.
    if (option->value.empty() && attached > 0) {
      arguments.fail(fmt::format("{} takes no value", option->name));
    }
    if (option->value.empty() || attached > 1) continue;
    if (attached == 1 || i == words.size() || option_in(words[i]) != options.end()) {
      arguments.fail(fmt::format("{0} needs a value: {0} {1}", option->name, option->value));
    }
    spelled.push_back(words[i++]);
    while (option->is_further_value && i < words.size() && option->is_further_value(words[i])) {
      spelled.insert(spelled.end(), {std::string(option->name), words[i++]});
    }
  }
  return spelled;
}

}  // namespace

Arguments::Arguments(const Command& command, std::vector<std::string> words) : command_(&command) {
  const auto dashes = std::ranges::find(words, "--");
  if (std::any_of(words.begin(), dashes, looks_like_option)) {
    parse_options(command.all_options(), {words.begin(), dashes});
  } else {
    operands_.assign(words.begin(), dashes);
  }
  if (dashes != words.end()) {
    operands_after_dashes_ = words.end() - dashes - 1;
    operands_.insert(operands_.end(), dashes + 1, words.end());
  }
}

void Arguments::parse_options(const std::vector<Option>& options, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();  // As a positional option, "[1,2]" would be cut up as a list.
  std::vector<std::string_view> names;
  for (const Option& option : options) {
    names.push_back(option.name);
    std::string spellings(option.name);
    if (option.name == "--quiet" || option.name == "--help")
      spellings += fmt::format(",-{}", option.name[2]);
    if (option.name == "--neighbors") spellings += ",--neighbours";
    if (option.value.empty()) {
      app.add_flag(spellings)->disable_flag_override();
    } else {
      app.add_option(spellings)->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }
  words = with_options_repeated(*this, options, words);
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    fail(error.what());
  }

  operands_ = app.remaining();
  if (const auto word = std::ranges::find_if(operands_, looks_like_option);
      word != operands_.end()) {
    const std::string name = word->substr(0, word->find('='));
    fail(fmt::format("{} has no option {}{}", command_->name, notation::quote(name),
                     suggestion(name, names)));
  }
  for (const Option& option : options) {
    const auto& results = app.get_option(std::string(option.name))->results();
    if (results.size() > 1 && !option.value.empty() && !option.is_further_value) {
      fail(fmt::format("{} is given twice", option.name));
    }
    const auto choices = option.choices();
    const bool closed = std::ssize(choices) > std::ranges::count(option.value, '|');
    for (const std::string& result : results) {
      if (closed && std::ranges::find(choices, result) == choices.end()) {
        fail(fmt::format("{} takes {}, not {}{}", option.name, option.value,
                         notation::quote(result),
                         result.size() > 3 ? suggestion(result, choices) : ""));
      }
      given_.emplace_back(option.name, result);
    }
  }
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  std::vector<std::string> found;
  for (const auto& [name, text] : given_) {
    if (name == option) found.push_back(text);
  }
  return found;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  const auto found = values(option);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

std::string Arguments::choice(std::string_view option) const {
  if (const auto given = value(option)) return *given;
  return std::string(std::ranges::find(command_->options, option, &Option::name)->choices().at(0));
}

std::optional<std::int64_t> Arguments::integer(std::string_view option, std::int64_t low,
                                               std::int64_t high) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  const auto number = notation::parse_integer(notation::Text(*text).view());
  if (number && *number >= low && *number <= high) return number;
  fail(fmt::format("{} takes a whole number from {} {}, not {}", option, low,
                   high == INT64_MAX ? "up" : fmt::format("to {}", high), notation::quote(*text)));
}

std::optional<double> Arguments::real(std::string_view option, double low) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  const auto number = notation::parse_real(notation::Text(*text).view());
  if (number && std::isfinite(*number) && *number >= low) return number;
  fail(fmt::format("{} takes a number{}, not {}", option,
                   std::isfinite(low) ? fmt::format(" from {} up", low) : "",
                   notation::quote(*text)));
}

void Arguments::forbid_together(std::string_view one, std::string_view other) const {
  if (has(one) && has(other)) fail(fmt::format("{} cannot be used with {}", one, other));
}

void Arguments::fail(std::string_view message) const {
  throw InputError(fmt::format("{}\nSee 'quintet {} --help'.", message, command_->name));
}

}  // namespace quintet::cli
