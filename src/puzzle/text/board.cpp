#include "puzzle/text/board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <utility>

#include "common/text/brackets.hpp"
#include "common/text/encoding.hpp"
#include "common/text/number_table.hpp"
#include "common/text/numbers.hpp"
#include "puzzle/text/drawn_board.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kMostTiles = puzzle::kMaxSide * puzzle::kMaxSide;
/// On fewer cells, numbers from 1 up are more likely a piece of a board than a whole one.
constexpr std::size_t kFewestTilesForHighestBlank = 4;

/// `source` is the piece of `text` that `token` was read from.
void add_tile(TileRows& read, const Text& text, std::string_view token, std::string_view source) {
  if (read.tiles.size() >= kMostTiles) {
    throw LimitError(fmt::format("{0}: the board is past the limit of {1} rows and {1} columns",
                                 text.place_of(source), puzzle::kMaxSide));
  }
  double tile = parse_real(token).value_or(-1);
  if (tile < 0 && (is_blank_mark(token) || equal_ignoring_case(token, "b"))) tile = 0;
  if (tile < 0 || tile > std::numeric_limits<int>::max() || tile != std::floor(tile)) {
    text.fail(source, fmt::format("{} is not a tile; tiles count from 1, and 0 is the blank",
                                  quote(source)));
  }
  read.tiles.push_back(static_cast<int>(tile));
}

bool counts_from(int first, const std::vector<int>& tiles) {
  std::vector<bool> seen(tiles.size());
  for (const int tile : tiles) {
    const auto place = static_cast<std::size_t>(tile - first);
    if (place >= seen.size() || seen[place]) return false;
    seen[place] = true;
  }
  return true;
}

bool has_highest_as_blank(const std::vector<int>& tiles) {
  return tiles.size() >= kFewestTilesForHighestBlank && counts_from(1, tiles);
}

bool holds_each_tile_once(const std::vector<int>& tiles) {
  return !tiles.empty() && (counts_from(0, tiles) || has_highest_as_blank(tiles));
}

/// Ends the row whose tiles came after the first `before`. `source` is where it was written.
void end_row(TileRows& read, std::size_t before, const Text& text, std::string_view source) {
  const auto width = static_cast<int>(read.tiles.size() - before);
  if (width == 0) text.fail(source, "this row has no tiles");
  if (read.rows++ > 0 && width != read.columns) {
    text.fail(source, fmt::format("this row has {}, but the rows before it have {}",
                                  counted(width, "tile"), read.columns));
  }
  read.columns = width;
}

/// The rows of `1 2 3/4 0 5`, `1 2 3; 4 0 5` or `[1 2 3; 4 0 5]`; none if `text` is not like that.
std::vector<std::string_view> rows_on_one_line(std::string_view text) {
  text = skip_blanks(text);
  std::string_view line = unquote(without_comment(take_line(text)));
  if (!skip_blanks(text).empty()) return {};
  if (line.starts_with('[') && line.ends_with(']')) line = line.substr(1, line.size() - 2);
  const std::size_t mark = line.find_first_of("/;|");
  if (mark == std::string::npos || line.find_first_of("[{(") != std::string::npos) return {};
  // In `1;2;3;0` the marks part cells.
  if (line[mark] != '/' && trim(line.substr(0, mark)).find_first_of(" ,") == std::string::npos) {
    return {};
  }
  std::vector<std::string_view> rows;
  for (const char separator = line[mark]; !line.empty() && rows.size() <= kMostTiles;) {
    const std::size_t end = std::min(line.find(separator), line.size());
    rows.push_back(trim(line.substr(0, end)));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return rows;
}

TileRows read_parted_rows(const Text& text, const std::vector<std::string_view>& rows) {
  constexpr std::string_view kGaps = " \t,";
  TileRows read;
  for (const std::string_view row : rows) {
    const std::size_t before = read.tiles.size();
    for (std::size_t at = row.find_first_not_of(kGaps); at < row.size();) {
      const std::string_view token = row.substr(at, row.find_first_of(kGaps, at) - at);
      add_tile(read, text, token, token);
      at = row.find_first_not_of(kGaps, at + token.size());
    }
    end_row(read, before, text, row);
  }
  return read;
}

TileRows read_tile_table(const Text& text, const Warn& warn) {
  TileRows read;
  const auto add = [&](const TableCell& cell) { add_tile(read, text, cell.plain, cell.source); };
  const TableShape shape = read_number_table(text, EmptyCells::mean_nothing, add, warn);
  read.rows = static_cast<int>(shape.rows);
  read.columns = static_cast<int>(shape.columns);
  return read;
}

/// Gives a flat list the only shape that it can be meant to have.
TileRows shaped(TileRows flat, const Text& text) {
  const auto count = static_cast<int>(flat.tiles.size());
  const auto side = static_cast<int>(std::lround(std::sqrt(count)));
  if (side * side == count) return {side, side, std::move(flat.tiles)};
  for (int rows = side; rows > 1; --rows) {
    if (count % rows != 0) continue;
    text.fail(skip_blanks(text.view()),
              fmt::format("{} tiles make no square, so their shape is unclear; put / between the "
                          "rows, or write a single row as [[...]]",
                          count));
  }
  if (has_highest_as_blank(flat.tiles)) {
    // This is more likely a board whose blank was left out than a single row.
    text.fail(skip_blanks(text.view()),
              fmt::format("these {} tiles have no blank; write it as 0, and put / between the rows",
                          count));
  }
  return flat;
}

/// The board below a size line, or nothing if the first line is better read as a row.
std::optional<TileRows> read_below_size_line(const Text& text, const Warn& warn) {
  std::string_view rest = skip_blanks(text.view());
  const std::string_view first = without_comment(take_line(rest));
  const std::optional<BoardSize> size = parse_board_size(first);
  if (!size || skip_blanks(rest).empty()) return std::nullopt;

  std::vector<std::string> remarks;
  const Warn keep = [&](std::string_view remark) { remarks.emplace_back(remark); };
  const Text below = text.part(rest);
  const std::vector<std::string_view> parted = rows_on_one_line(rest);
  TileRows read = parted.empty() ? read_tile_table(below, keep) : read_parted_rows(below, parted);
  const bool fits = std::int64_t{size->rows} * size->columns == std::ssize(read.tiles);
  if (!fits || !holds_each_tile_once(read.tiles)) {
    // A first row is as wide as the others, counting a blank that is left empty or marked.
    const bool is_one_number =
        first.find_first_of("0123456789", first.find_first_not_of("\"0123456789")) ==
        std::string::npos;
    const bool may_hold_blank = read.columns <= 3 && std::ranges::count(read.tiles, 0) == 0;
    const bool has_empty_cell =
        read.columns == 3 && first.find_first_of(",;") != first.find_last_of(",;");
    if (read.columns == (is_one_number ? 1 : 2) || may_hold_blank || has_empty_cell)
      return std::nullopt;
  }
  if (!fits) {
    text.fail(first, fmt::format("as a size, this means {}x{}, but {} of {} follow", size->rows,
                                 size->columns, counted(read.rows, "row"), read.columns));
  }
  // Rows that are laid out keep their shape, since some people put the width first.
  if (read.rows != size->columns) read = {size->rows, size->columns, std::move(read.tiles)};
  if (warn) std::ranges::for_each(remarks, warn);
  return read;
}

TileRows read_drawn_rows(const Text& text, const DrawnBoard& drawn) {
  const auto is_ten = [](std::string_view cell) { return equal_ignoring_case(cell, "a"); };
  const bool is_hexadecimal = std::ranges::any_of(
      drawn.rows, [&](const auto& row) { return std::ranges::any_of(row, is_ten); });
  TileRows read;
  for (const auto& row : drawn.rows) {
    const std::size_t before = read.tiles.size();
    for (const std::string_view cell : row) {
      if (is_hexadecimal && cell.size() == 1 && is_hex_letter(cell[0])) {
        read.tiles.push_back((cell[0] | 0x20) - 'a' + 10);
      } else {
        add_tile(read, text, cell, cell);
      }
    }
    end_row(read, before, text, row.empty() ? text.view() : row[0]);
  }
  return read.rows == 1 ? shaped(std::move(read), text) : read;
}

/// A board that is no table of numbers, or nothing if `text` is better read as one.
std::optional<TileRows> read_drawn(const Text& text) {
  const DrawnBoard drawn = split_drawn_board(text.view(), kMostTiles);
  if (drawn.rows.empty()) return std::nullopt;
  try {
    TileRows read = read_drawn_rows(text, drawn);
    if (drawn.is_certain || holds_each_tile_once(read.tiles)) return read;
  } catch (const InputError&) {
    if (drawn.is_certain) throw;
  }
  return std::nullopt;
}

TileRows read_as_written(const Text& text, const Warn& warn) {
  if (std::optional<TileRows> read = read_drawn(text)) return *std::move(read);
  if (const auto rows = rows_on_one_line(text.view()); !rows.empty()) {
    return read_parted_rows(text, rows);
  }
  if (is_bracketed(text.view())) {
    TileRows read;
    const BracketShape shape =
        read_brackets(text, [&](std::string_view item) { add_tile(read, text, item, item); });
    if (read.tiles.empty()) text.fail("the board has no tiles");
    read.rows = static_cast<int>(shape.rows);
    read.columns = static_cast<int>(shape.columns);
    return shape.flat ? shaped(std::move(read), text) : read;
  }
  if (std::optional<TileRows> read = read_below_size_line(text, warn)) return *std::move(read);
  TileRows read = read_tile_table(text, warn);
  return read.rows == 1 ? shaped(std::move(read), text) : read;
}

}  // namespace

TileRows read_tile_rows(const Text& text, const Warn& warn) {
  TileRows read = read_as_written(text, warn);
  if (has_highest_as_blank(read.tiles)) *std::ranges::max_element(read.tiles) = 0;
  return read;
}

puzzle::Board read_board(const Text& text, const Warn& warn) {
  TileRows read = read_tile_rows(text, warn);
  try {
    return {read.rows, read.columns, std::move(read.tiles)};
  } catch (const InputError& error) {
    text.fail(skip_blanks(text.view()), error.what());
  }
}

std::string board_text(const puzzle::Board& board) {
  std::vector<std::string> rows;
  for (int first = 0; first < board.cells(); first += board.columns()) {
    const auto row = std::span(board.tiles()).subspan(first, board.columns());
    rows.push_back(fmt::format("[{}]", fmt::join(row, ",")));
  }
  return fmt::format("[{}]", joined(rows, ","));
}

std::optional<puzzle::Goal> goal_named(std::string_view name) {
  if (name == "last") return puzzle::Goal::last;
  if (name == "first") return puzzle::Goal::first;
  if (name == "snail") return puzzle::Goal::snail;
  return std::nullopt;
}

std::optional<BoardSize> parse_board_size(std::string_view text) {
  constexpr std::string_view kGaps = " \t,;\"xX×";
  std::vector<int> sides;
  for (std::size_t at = text.find_first_not_of(kGaps); at < text.size();) {
    const std::string_view token = text.substr(at, text.find_first_of(kGaps, at) - at);
    const std::int64_t side = parse_integer(token).value_or(0);
    if (side < 1 || side > std::numeric_limits<int>::max() || sides.size() == 2) return {};
    sides.push_back(static_cast<int>(side));
    at = text.find_first_not_of(kGaps, at + token.size());
  }
  if (sides.empty()) return std::nullopt;
  return BoardSize{sides.front(), sides.back()};
}

}  // namespace quintet::notation
