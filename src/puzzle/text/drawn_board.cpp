#include "puzzle/text/drawn_board.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::string_view kBlankCharacters = "_.-*xX";
constexpr std::size_t kFewestPackedTiles = 4;
constexpr std::size_t kMostPackedTiles = 16;

bool is_box_drawing(char32_t c) { return c >= U'─' && c <= U'╿'; }
bool is_upright_bar(char32_t c) { return c == U'|' || c == U'│' || c == U'┃' || c == U'║'; }
bool is_cell_gap(char32_t c) { return c == U' ' || c == U'\t' || c == U',' || c == U';'; }

/// The pieces between separators, trimmed. Those that are empty are kept.
Pieces pieces_between(std::string_view text, bool (*is_separator)(char32_t)) {
  Pieces pieces;
  auto start = text.begin();
  while (!text.empty()) {
    const auto end = text.begin();
    if (!is_separator(take_character(text))) continue;
    pieces.push_back(trim({start, end}));
    start = text.begin();
  }
  pieces.push_back(trim({start, text.end()}));
  return pieces;
}

Pieces cell_words(std::string_view text) {
  Pieces words = pieces_between(text, is_cell_gap);
  std::erase(words, "");
  return words;
}

/// Whether `line` is the top, the bottom or a rule of a box, such as `+---+---+`.
bool is_box_rule(std::string_view line) {
  std::size_t strokes = 0;
  std::size_t longest = 0;
  while (!line.empty()) {
    const char32_t c = take_character(line);
    const bool is_stroke = c == U'+' || c == U'-' || c == U'=' || c == U'_' || is_box_drawing(c);
    if (!is_stroke && !is_upright_bar(c) && c != U' ' && c != U':') return false;
    strokes = is_stroke && !is_upright_bar(c) ? strokes + 1 : 0;
    longest = std::max(longest, strokes);
  }
  return longest >= 3;
}

/// The cells between the bars, or the words if bars stand only at the sides.
Pieces cells_of_line(std::string_view line) {
  Pieces cells = pieces_between(line, is_upright_bar);
  if (cells.size() > 2 && cells.front().empty() && cells.back().empty()) {
    cells = {cells.begin() + 1, cells.end() - 1};
  }
  return cells.size() == 1 && !cells[0].empty() ? cell_words(cells[0]) : cells;
}

/// In a box without inner bars the blank is a gap, which shows only against a full row.
void find_gap(std::vector<Pieces>& rows, const Pieces& lines) {
  const auto [fewest, most] = std::ranges::minmax_element(rows, {}, &Pieces::size);
  if (fewest->size() + 1 != most->size()) return;
  const auto lines_up = [&](std::size_t cell, std::size_t full_cell) {
    const std::string_view word = (*fewest)[cell];
    const std::string_view full_word = (*most)[full_cell];
    const auto shift = (word.data() - lines[fewest - rows.begin()].data()) -
                       (full_word.data() - lines[most - rows.begin()].data());
    return shift < std::ssize(full_word) && -shift < std::ssize(word);
  };
  std::size_t gap = 0;
  while (gap < fewest->size() && lines_up(gap, gap)) ++gap;
  for (std::size_t cell = gap; cell < fewest->size(); ++cell) {
    if (!lines_up(cell, cell + 1)) return;
  }
  fewest->insert(fewest->begin() + static_cast<std::ptrdiff_t>(gap),
                 lines[fewest - rows.begin()].substr(0, 0));
}

/// Whether each word is a row with a character for each tile, as in `413 726 580`.
bool are_packed_rows(const Pieces& words) {
  const std::size_t width = words[0].size();
  const std::string all = joined(words, "");
  const auto is_tile = [](char c) {
    return is_digit(c) || is_hex_letter(c) || kBlankCharacters.find(c) != std::string::npos;
  };
  // Numbers such as 01 02 03 00, or 1.0 2.0 3.0 0.0, have many zeros where a board has one.
  const bool are_padded = words.size() > 1 &&
                          std::ranges::count(all, '0') + 1 >= std::ssize(words) &&
                          std::ranges::count(all, '0') > 1;
  return width > 1 && all.size() >= kFewestPackedTiles && all.size() <= kMostPackedTiles &&
         std::ranges::all_of(words, [&](auto word) { return word.size() == width; }) &&
         std::ranges::all_of(all, is_tile) && std::ranges::any_of(all, is_digit) && !are_padded;
}

std::vector<Pieces> unpacked(const Pieces& words) {
  std::vector<Pieces> rows;
  for (const std::string_view word : words) {
    Pieces& row = rows.emplace_back();
    for (std::size_t at = 0; at < word.size(); ++at) row.push_back(word.substr(at, 1));
  }
  return rows;
}

/// Whether `text` holds only whole numbers, with more digits than packed rows can have.
bool is_large_table(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_digit(c) || is_cell_gap(c) || c == '\n' || c == '\r';
  };
  return std::ranges::all_of(text, is_plain) &&
         std::cmp_greater(std::ranges::count_if(text, is_digit), kMostPackedTiles);
}

/// Whether `row` is a, b, c and so on, as a spreadsheet names its columns.
bool names_columns(const Pieces& row) {
  char name = 'a';
  return std::ranges::all_of(
      row, [&](std::string_view cell) { return cell.size() == 1 && (cell[0] | 0x20) == name++; });
}

}  // namespace

DrawnBoard split_drawn_board(std::string_view text, std::size_t most_cells) {
  // This spares the memory for the pieces of a text that is far too long.
  constexpr std::size_t kMostBytesForCell = 64;
  if (text.size() > kMostBytesForCell * most_cells || is_large_table(text)) return {};
  Pieces lines;
  bool has_rule = false;
  bool has_bar = false;
  while (!text.empty()) {
    const std::string_view line = unquote(without_comment(take_line(text)));
    if (is_box_rule(line)) {
      // A rule below the first row only is that of a table with a header.
      has_rule = has_rule || lines.empty();
    } else if (!line.empty()) {
      lines.push_back(line);
      has_bar = has_bar || pieces_between(line, is_upright_bar).size() > 1;
    }
  }
  if (lines.size() == 1) lines = pieces_between(lines[0], [](char32_t c) { return c == U'/'; });

  DrawnBoard board;
  Pieces words;
  for (const std::string_view line : lines) {
    const Pieces& row = board.rows.emplace_back(cells_of_line(line));
    words.insert(words.end(), row.begin(), row.end());
  }
  if (words.empty() || words.size() > most_cells) return {};
  if ((lines.size() == 1 || lines.size() == words.size()) && are_packed_rows(words)) {
    // A row such as 413 is too large to be one tile of so few, so its faults are those of packing.
    const bool are_digit_rows =
        lines.size() > 1 && std::ranges::all_of(joined(words, ""), is_digit);
    const bool is_one_word = words.size() == 1 && words[0].find('.') == std::string::npos;
    return {unpacked(words), are_digit_rows || is_one_word};
  }
  if (names_columns(board.rows[0])) return {};
  if (has_bar && (lines.size() > 1 || has_rule)) {
    find_gap(board.rows, lines);
    board.is_certain = has_rule && std::ranges::none_of(words, [](std::string_view word) {
                         return word.size() > 1 && is_letter(word[0]);
                       });
    return board;
  }
  const auto is_lettered = [](auto word) { return word.size() == 1 && is_hex_letter(word[0]); };
  return !has_bar && std::ranges::any_of(words, is_lettered) ? board : DrawnBoard{};
}

bool is_blank_mark(std::string_view token) {
  return token.empty() || is_null(token) || parse_real(token) == -1 ||
         token.find_first_not_of('_') == std::string::npos ||
         (token.size() == 1 && kBlankCharacters.find(token[0]) != std::string::npos);
}

std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
}

}  // namespace quintet::notation
