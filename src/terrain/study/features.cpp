#include "terrain/study/features.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/text/table.hpp"

namespace quintet::study {
namespace {

std::string csv_entry(std::monostate /*unused*/) { return ""; }
std::string csv_entry(std::int64_t number) { return fmt::to_string(number); }
std::string csv_entry(double number) { return std::isnan(number) ? "" : fmt::to_string(number); }
std::string csv_entry(const std::string& text) { return notation::csv_cell(text); }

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
