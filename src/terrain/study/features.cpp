#include "terrain/study/features.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/text/text.hpp"

namespace quintet::study {
namespace {

std::string csv_entry(std::monostate /*unused*/) { return ""; }
std::string csv_entry(std::int64_t number) { return fmt::to_string(number); }
std::string csv_entry(double number) { return std::isnan(number) ? "" : fmt::to_string(number); }

std::string csv_entry(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula = first != std::string::npos &&
                          std::string_view("=+-@\t\r\n").find(text[first]) != std::string::npos;
  // Some spreadsheets part a line at semicolons or tabs, so those are quoted too.
  if (!is_formula && text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::optional<std::size_t> Table::find(std::string_view name) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (notation::equal_ignoring_case(columns[i].name, name)) return i;
  }
  return std::nullopt;
}

std::string csv_header(std::span<const Column> columns) {
  std::vector<Value> names;
  for (const Column& column : columns) names.emplace_back(column.name);
  return csv_row(names);
}

std::string csv_row(std::span<const Value> values) {
  std::string line;
  for (const Value& value : values) {
    if (&value != values.data()) line += ',';
    line += std::visit([](const auto& entry) { return csv_entry(entry); }, value);
  }
  return line + '\n';
}

}  // namespace quintet::study
