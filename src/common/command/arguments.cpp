#include "common/command/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/durations.hpp"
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

/// The option that a word such as "--level" or "--level=2" names, or null.
const Option* option_in(const std::vector<Option>& options, std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  const auto found = std::ranges::find_if(options, [&](const Option& option) {
    return option.name == name || std::ranges::count(option.aliases, name) > 0;
  });
  return found == options.end() ? nullptr : &*found;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  std::string names(option.name);
  for (const std::string_view alias : option.aliases) names.append(",").append(alias);
  return option.is_flag() ? app.add_flag(names) : app.add_option(names)->expected(1);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Arguments::Arguments(const Command& command, std::vector<std::string> words)
    : command_(&command), options_(command.all_options()), values_(options_.size()) {
  const auto dashes = std::ranges::find(words, "--");
  // Setting CLI11 up is a noticeable part of a short run, so a line with no options skips it.
  if (std::any_of(words.begin(), dashes, looks_like_option)) {
    parse_options({words.begin(), dashes});
  } else {
    operands_.assign(words.begin(), dashes);
  }
  if (dashes != words.end()) {
    operands_after_dashes_ = words.end() - dashes - 1;
    operands_.insert(operands_.end(), dashes + 1, words.end());
  }
}

void Arguments::accept(const Option& option, const std::string& value,
                       std::span<const std::string> read, std::vector<std::string>& unread) {
  const bool is_separate = !option.is_flag() && read.back() == value;
  const std::string& spelling = read[read.size() - (is_separate ? 2 : 1)];
  const bool has_equals = spelling.starts_with("--") && spelling.find('=') != std::string::npos;
  if (option.is_flag() && has_equals) fail_for_value(option);
  // CLI11 takes whatever word comes next, even another option, and even after "--start=".
  if (is_separate && (has_equals || (value.starts_with("--") && option_in(options_, value)))) {
    fail_for_value(option);
  }
  std::vector<std::string>& given = values_[index_of(option.name)];
  if (!given.empty() && !option.is_flag() && !option.repeats) {
    fail(fmt::format("{} is given twice", option.name));
  }
  given.push_back(value);
  if (!is_separate || option.is_further_value == nullptr) return;
  for (; !unread.empty() && option.is_further_value(unread.back()); unread.pop_back()) {
    given.push_back(unread.back());
  }
}

void Arguments::parse_options(const std::vector<std::string>& words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();  // As a positional option, "[1,2]" would be cut up as a list.
  std::vector unread(words.rbegin(), words.rend());  // CLI11 takes each word off the back.
  const Option* latest = nullptr;
  for (const Option& option : options_) {
    CLI::Option* declared = declare(app, option)->trigger_on_parse();
    declared->each([&](const std::string& value) {
      latest = &option;
      accept(option, value, std::span(words).first(words.size() - unread.size()), unread);
    });
    if (!option.choices.empty() && option.value.empty()) {
      declared->check(
          CLI::IsMember(std::vector<std::string>(option.choices.begin(), option.choices.end())));
    }
  }
  try {
    app.parse(unread);
  } catch (const CLI::ValidationError&) {
    const std::string& value = values(latest->name).back();
    fail(fmt::format("{} takes {}, not {}{}", latest->name, latest->value_label(),
                     notation::quote(value),
                     value.size() > 3 ? suggestion(value, latest->choices) : ""));
  } catch (const CLI::ParseError& error) {
    const Option* last = option_in(options_, words.back());
    if (last != nullptr) fail_for_value(*last);
    fail(error.what());
  }
  operands_ = app.remaining();

  const auto unknown = std::ranges::find_if(operands_, looks_like_option);
  if (unknown == operands_.end()) return;
  std::vector<std::string_view> names(options_.size());
  std::ranges::transform(options_, names.begin(), &Option::name);
  const std::string name = unknown->substr(0, unknown->find('='));
  fail(fmt::format("{} has no option {}{}", command_->name, notation::quote(name),
                   suggestion(name, names)));
}

std::size_t Arguments::index_of(std::string_view option) const {
  const auto found = std::ranges::find(options_, option, &Option::name);
  if (found == options_.end()) {
    throw std::logic_error(fmt::format("{} does not declare {}", command_->name, option));
  }
  return found - options_.begin();
}

const std::vector<std::string>& Arguments::values(std::string_view option) const {
  return values_[index_of(option)];
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  const std::size_t index = index_of(option);
  if (!values_[index].empty()) return values_[index].back();
  if (options_[index].default_value.empty()) return std::nullopt;
  return options_[index].default_value;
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

std::optional<double> Arguments::seconds(std::string_view option) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  if (const auto duration = notation::parse_duration(notation::Text(*text).view())) return duration;
  fail(
      fmt::format("{} takes {}, not {}", option, notation::kDurationForms, notation::quote(*text)));
}

void Arguments::forbid_together(std::string_view one, std::string_view other) const {
  if (has(one) && has(other)) fail(fmt::format("{} cannot be used with {}", one, other));
}

void Arguments::fail(std::string_view message) const {
  throw InputError(fmt::format("{}\nSee 'quintet {} --help'.", message, command_->name));
}

void Arguments::fail_for_value(const Option& option) const {
  if (option.is_flag()) fail(fmt::format("{} takes no value", option.name));
  fail(fmt::format("{0} needs a value: {0} {1}", option.name, option.value_label()));
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& known) {
  const auto distance = [&](std::string_view name) { return edit_distance(word, name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > 2) return "";
  return fmt::format("; did you mean '{}'?", *nearest);
}

}  // namespace quintet::cli
