#include "common/text/batch_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "common/text/table.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

/// A field's names are tried in order, since in a table with both `end` and `result` the second is
/// likely to hold the answers.
std::optional<std::size_t> column_of_field(const Field& field,
                                           std::span<const std::string_view> headings) {
  for (const std::string_view name : field.names) {
    const auto is_it = [name](std::string_view cell) { return equal_ignoring_case(cell, name); };
    const auto count = name.empty() ? 0 : std::ranges::count_if(headings, is_it);
    if (count > 1) break;
    if (count == 1) return std::ranges::find_if(headings, is_it) - headings.begin();
  }
  return std::nullopt;
}

/// A quick test, which spares most lines the cutting into cells.
bool mentions(std::string_view line, const Field& field) {
  const auto lower = [](char c) { return c | 0x20; };
  return std::ranges::any_of(field.names, [&](std::string_view name) {
    return !std::ranges::search(line, name, {}, lower, lower).empty();
  });
}

}  // namespace

std::optional<BatchHeader> BatchHeader::read(const Text& line, std::span<const Field> fields) {
  constexpr std::size_t kLongest = 64 << 10;
  if (line.view().size() > kLongest || !mentions(line.view(), fields[0])) return std::nullopt;
  TableReader table(line);
  std::vector<std::string_view> headings;
  try {
    table.next(headings);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const auto gives_a_value = [](std::string_view cell) { return cell.starts_with('='); };
  if (std::ranges::any_of(headings, gives_a_value)) return std::nullopt;
  BatchHeader header;
  header.fields_ = fields;
  header.width_ = headings.size();
  header.delimiter_ = table.delimiter();
  for (const Field& field : fields) {
    const std::optional<std::size_t> column = column_of_field(field, headings);
    if (!column) return std::nullopt;
    header.columns_.push_back(*column);
  }
  // Words with spaces between them may as well be a title: "Start and end of each lane".
  if (header.delimiter_ == ' ' && header.width_ > fields.size()) return std::nullopt;
  return header;
}

bool BatchHeader::lists_only_the_fields() const {
  return width_ == columns_.size() && std::ranges::is_sorted(columns_);
}

std::vector<Text> BatchHeader::values_in(const Text& line,
                                         std::span<const std::string_view> cells) const {
  while (cells.size() > width_ && cells.back().empty()) cells = cells.first(cells.size() - 1);
  if (cells.size() > width_) {
    line.fail(cells[width_], fmt::format("this row has {}, but the header has {}; put quotes "
                                         "around a value that holds the separator",
                                         counted(cells.size(), "value"), width_));
  }
  std::vector<Text> values;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i] >= cells.size()) line.fail(fmt::format("this row has no {}", fields_[i].label));
    values.push_back(line.part(cells[columns_[i]]));
  }
  return values;
}

}  // namespace quintet::notation
