#include "common/text/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "common/text/brackets.hpp"
#include "common/text/encoding.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool begins_with_word(std::string_view text, std::string_view word) {
  return equal_ignoring_case(text.substr(0, word.size()), word) &&
         (text.size() == word.size() || !is_letter(text[word.size()]));
}

/// The name in the `name =` that `text` begins with, or nothing.
std::string_view leading_name(std::string_view text) {
  const auto end = std::ranges::find_if_not(text, is_letter);
  const std::string_view name(text.begin(), end);
  const auto next = std::find_if_not(end, text.end(), is_space);
  return next != text.end() && *next == '=' ? name : text.substr(0, 0);
}

bool has_line_of_numbers(std::string_view text) {
  for (text = skip_blanks(text); !text.empty(); text = skip_blanks(text)) {
    const std::string_view line = take_line(text);
    if (std::ranges::count_if(line, is_digit) > std::ranges::count_if(line, is_letter)) return true;
  }
  return false;
}

/// What comes before an example's "Output:", or before "Output" on a line of its own.
std::string_view before_output(std::string_view text) {
  constexpr std::string_view kLabel = "Output";
  for (std::string_view rest = skip_blanks(text); !rest.empty(); rest = skip_blanks(rest)) {
    const std::string_view line = trim(take_line(rest));
    const std::size_t label = line == kLabel ? 0 : line.find("Output:");
    if (label == kNowhere || line.substr(0, label).find('#') != kNowhere) continue;
    const std::string_view before = text.substr(0, line.data() - text.data() + label);
    return before.substr(0, before.find_last_not_of('*') + 1);
  }
  return text;
}

/// Without what surrounds the input on a page: a code fence, "Example 1:", "Input:", "Output: …".
std::string_view without_labels(std::string_view text, bool may_be_table) {
  std::string_view rest = skip_blanks(text);
  if (rest.starts_with("```")) {
    take_line(rest);
    text = rest = skip_blanks(rest.substr(0, rest.rfind("```")));
  }
  if (begins_with_word(rest, "example")) take_line(rest);
  rest = skip_blanks(rest);
  if (rest.starts_with("**")) rest.remove_prefix(2);
  if (begins_with_word(rest, "input")) {
    const std::string_view after =
        rest.substr(std::min(rest.find_first_not_of(":*", 5), rest.size()));
    // A bare "Input" with more words on its line is a table's title.
    if (rest.substr(5).starts_with(':') || after.starts_with('\n')) text = after;
  }
  const std::string_view input = before_output(text);
  if (input.size() == text.size()) return text;
  // Above a table's first numbers, "Output" is a word of its title.
  const bool title = may_be_table && !is_bracketed(input) &&
                     leading_name(skip_blanks(input)).empty() && !has_line_of_numbers(input);
  return title ? text : input;
}

/// Removes and returns what comes before the first separator outside brackets and quotes.
std::string_view take_piece(std::string_view& text) {
  std::size_t depth = 0;
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    if (c == '[' || c == '{' || c == '(') {
      ++depth;
    } else if (c == ']' || c == '}' || c == ')') {
      depth -= depth > 0;
    } else if (depth == 0 && (c == '"' || c == '\'')) {
      end = std::min(text.find(c, end + 1), text.size() - 1);
    } else if (depth == 0 && (is_space(c) || c == ',' || c == ';')) {
      break;
    }
  }
  const std::string_view piece = text.substr(0, end);
  for (text.remove_prefix(end);; text.remove_prefix(1)) {
    text = skip_blanks(text);
    if (!text.starts_with(',') && !text.starts_with(';')) return piece;
  }
}

std::string labels_of(std::span<const Field> fields) {
  return joined(fields, " and ", &Field::label);
}

bool answers_to(const Field& field, std::string_view name) {
  return std::ranges::any_of(field.names, [&](auto own) { return equal_ignoring_case(own, name); });
}

std::vector<Text> named_values(const Text& input, std::string_view rest,
                               std::span<const Field> fields) {
  std::vector<std::optional<std::string_view>> values(fields.size());
  while (!rest.empty()) {
    const std::string_view name = leading_name(rest);
    const auto field = std::ranges::find_if(fields, [&](auto& f) { return answers_to(f, name); });
    if (field == fields.end()) {
      input.fail(name, fmt::format("{} is no name of {}", quote(name), labels_of(fields)));
    }
    auto& value = values[field - fields.begin()];
    if (value) input.fail(name, fmt::format("{} is given twice", field->label));
    rest = skip_blanks(rest.substr(rest.find('=') + 1));
    value = rest.substr(0, 0);
    while (!rest.empty() && leading_name(rest).empty()) {
      value = std::string_view(value->begin(), take_piece(rest).end());
    }
  }
  std::vector<Text> texts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!values[i]) input.fail(rest, fmt::format("{} is missing", fields[i].label));
    texts.push_back(input.part(*values[i]));
  }
  return texts;
}

std::vector<Text> bare_values(const Text& input, std::string_view text,
                              std::span<const Field> fields) {
  std::vector<Text> pieces;
  for (std::string_view rest = text; !rest.empty() && pieces.size() <= fields.size();) {
    pieces.push_back(input.part(take_piece(rest)));
  }
  if (pieces.size() == fields.size()) return pieces;
  if (pieces.size() < fields.size()) {
    // A bracket that is never closed has taken in the other values.
    if (is_bracketed(text) && std::ranges::count(text, '[') > std::ranges::count(text, ']')) {
      read_brackets(input.part(text), [](std::string_view /*item*/) {});
    }
    input.fail(text.substr(trim(text).size()),
               fmt::format("{} is missing; the input is {}", fields[pieces.size()].label,
                           labels_of(fields)));
  }
  // Values with spaces or commas of their own can still be told apart, one a line.
  std::vector<Text> lines;
  for (; !text.empty() && lines.size() <= fields.size(); text = skip_blanks(text)) {
    lines.push_back(input.part(trim(take_line(text))));
  }
  if (lines.size() == fields.size()) return lines;
  pieces.back().fail(fmt::format("{} is a value too many; the input is {}",
                                 quote(pieces.back().view()), labels_of(fields)));
}

}  // namespace

std::vector<Text> split_fields(const Text& input, std::span<const Field> fields) {
  const std::string_view text = without_labels(input.view(), fields.size() == 1);
  const std::string_view content = skip_blanks(text);
  const std::string_view name = leading_name(content);
  // "sep=;" is a spreadsheet's note on its own table.
  if (!name.empty() && name != "sep") return named_values(input, content, fields);
  if (fields.size() == 1) return {input.part(text)};
  return bare_values(input, content, fields);
}

}  // namespace quintet::notation
