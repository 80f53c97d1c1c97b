#include "terrain/command/appearance.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/text/numbers.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {
namespace {

using Tokens = std::vector<std::string_view>;

constexpr std::string_view kCellSeparators = ",;|\t";

Tokens tokens_of(std::string_view line) {
  // Between semicolons, a comma is a decimal mark.
  const char* const separators = line.find(';') != std::string_view::npos ? " \t;\"" : " \t,|\"";
  Tokens tokens;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find_first_of(separators), line.size());
    if (end > 0) tokens.push_back(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return tokens;
}

bool has_only_numbers(const Tokens& row) {
  return std::ranges::all_of(row, [](std::string_view token) {
    return token.find_first_not_of("0123456789+-.,:eE") == std::string_view::npos ||
           notation::is_null(token);
  });
}

/// Whether each row is another place, and from row to row one coordinate mostly stands still. A
/// short file could be so by chance, so its places must also nearly fill a rectangle.
bool runs_along_a_lattice(std::span<const Tokens> rows, bool is_whole) {
  constexpr std::size_t kFewestPoints = 6;
  std::set<std::pair<std::string_view, std::string_view>> places;
  std::array<std::set<std::string_view>, 2> values;
  std::array<std::size_t, 2> standing{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != 3 || !places.emplace(rows[i][0], rows[i][1]).second) return false;
    for (const std::size_t axis : {0, 1}) {
      values[axis].insert(rows[i][axis]);
      standing[axis] += i > 0 && rows[i][axis] == rows[i - 1][axis] ? 1 : 0;
    }
  }
  const bool fills_a_rectangle = values[0].size() > 1 && values[1].size() > 1 &&
                                 4 * values[0].size() * values[1].size() <= 5 * rows.size();
  return rows.size() >= kFewestPoints && 2 * std::ranges::max(standing) >= rows.size() &&
         (fills_a_rectangle || !is_whole);
}

bool opens_nested_brackets(std::string_view text) {
  const std::size_t first = text.find('[');
  return first != std::string_view::npos && notation::trim(text.substr(first + 1)).starts_with('[');
}

bool has_control_bytes(std::string_view text) {
  return std::ranges::any_of(text,
                             [](char c) { return c >= 0 && c < ' ' && !notation::is_space(c); });
}

/// Heights of 16 bits can pass for UTF-16, but unlike a table they then give hardly any ASCII.
bool is_raw_cells(std::string_view bytes, std::string_view text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  return bytes.size() == kHeadBytes && has_control_bytes(bytes) &&
         2 * std::ranges::count_if(text, is_ascii) < std::ssize(text);
}

Appearance appearance_of_text(std::string_view text, bool is_whole) {
  if (has_control_bytes(text)) return Appearance::binary;
  if (opens_nested_brackets(text)) return Appearance::table;
  const bool has_lines =
      text.find('\n') != std::string_view::npos && std::ranges::any_of(text, notation::is_digit);
  std::vector<Tokens> rows;
  for (bool first = true; !text.empty();) {
    const std::string_view line = notation::trim(notation::take_line(text));
    if (line.empty() || notation::is_comment(line)) continue;
    Tokens row = tokens_of(line);
    const bool is_cut = text.empty() && !is_whole;
    if (is_cut && !rows.empty()) break;
    if (is_cut && row.size() > 1) row.pop_back();
    const bool names_columns = std::exchange(first, false) && !text.empty() &&
                               (line.find_first_of(kCellSeparators) != std::string_view::npos ||
                                notation::equal_ignoring_case(line, "x y z"));
    if (has_only_numbers(row)) {
      rows.push_back(std::move(row));
    } else if (!names_columns) {
      return has_lines ? Appearance::text : Appearance::unclear;
    }
  }
  if (!has_lines && (rows.empty() || rows[0].size() < 2)) return Appearance::unclear;
  return runs_along_a_lattice(rows, is_whole) ? Appearance::points : Appearance::table;
}

}  // namespace

Appearance appearance_of(std::string_view head) {
  try {
    const notation::Text text{std::string(head)};
    if (is_raw_cells(head, text.view())) return Appearance::binary;
    return appearance_of_text(text.view(), head.size() < kHeadBytes);
  } catch (const InputError&) {
    return Appearance::binary;
  }
}

}  // namespace quintet::cli
