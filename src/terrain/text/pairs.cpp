#include "terrain/text/pairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "common/text/decimal_style.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/table.hpp"

namespace quintet::notation {
namespace {

using PairsRow = std::vector<std::string_view>;

struct HeaderForm {
  PointKind kind;
  std::array<std::string_view, 4> names;
};

constexpr std::array<HeaderForm, 3> kHeaderForms = {{
    {PointKind::cell, {"from_row", "from_col", "to_row", "to_col"}},
    {PointKind::xy, {"from_x", "from_y", "to_x", "to_y"}},
    {PointKind::lonlat, {"from_lon", "from_lat", "to_lon", "to_lat"}},
}};

struct PairsHeader {
  const HeaderForm* form = nullptr;
  std::array<std::size_t, 4> columns{};
  std::size_t width = 0;
};

/// A row is filler if all its cells are empty, or if it is a Markdown code fence.
bool is_filler(const PairsRow& row) {
  return std::ranges::all_of(row, &std::string_view::empty) || row[0].starts_with("```");
}

/// "From Longitude", "from-lon" and "fromLng" all give "fromlon".
std::string heading_key(std::string_view heading) {
  std::string key;
  for (const char c : heading) {
    if (is_letter(c) || is_digit(c)) key += static_cast<char>(c | 0x20);
  }
  for (const std::string_view ending : {"column", "longitude", "long", "latitude"}) {
    if (key.ends_with(ending)) key.resize(key.size() - ending.size() + 3);
  }
  if (key.ends_with("lng")) key.replace(key.size() - 3, 3, "lon");
  return key;
}

std::optional<PairsHeader> match_header(const Text& text, const PairsRow& row,
                                        const HeaderForm& form) {
  PairsHeader header{.form = &form, .width = row.size()};
  for (std::size_t i = 0; i < form.names.size(); ++i) {
    const std::string key = heading_key(form.names[i]);
    const auto is_it = [&key](std::string_view cell) { return heading_key(cell) == key; };
    const auto found = std::ranges::find_if(row, is_it);
    if (found == row.end()) return std::nullopt;
    if (const auto again = std::find_if(found + 1, row.end(), is_it); again != row.end()) {
      text.fail(*again, fmt::format("the header has two columns named {}", form.names[i]));
    }
    header.columns[i] = found - row.begin();
  }
  return header;
}

std::optional<PairsHeader> header_in(const Text& text, const PairsRow& row, const Warn& warn) {
  std::optional<PairsHeader> chosen;
  for (const HeaderForm& form : kHeaderForms) {
    const std::optional<PairsHeader> header = match_header(text, row, form);
    if (header && chosen && warn) {
      warn(fmt::format("{}: the points are given twice; reading {} and its like, not {}",
                       text.place_of(row[0]), chosen->form->names[0], form.names[0]));
    }
    if (!chosen) chosen = header;
  }
  return chosen;
}

/// A header may start with `#`, since NumPy writes it so and a column of row numbers may have that
/// name.
std::optional<PairsHeader> header_in_comment(const Text& text, TableReader& table,
                                             const Warn& warn) {
  std::string_view rest = text.view();
  for (std::size_t passed = 0; passed <= kMostTitleRows && !rest.empty(); ++passed) {
    if (is_comment(rest)) {
      table = TableReader(text.part(rest.substr(1)));
      PairsRow row;
      if (table.next(row)) {
        if (const auto header = header_in(text, row, warn)) return header;
      }
    }
    take_line(rest);
  }
  return std::nullopt;
}

/// Leaves `table` below the header.
PairsHeader find_header(const Text& text, TableReader& table, const Warn& warn) {
  PairsRow row;
  std::optional<std::string_view> title;
  for (std::size_t passed = 0; passed <= kMostTitleRows && table.next(row); ++passed) {
    if (const auto header = header_in(text, row, warn)) {
      if (title && warn) {
        warn(text.place_of(*title) + ": this line and all down to the header are left out");
      }
      return *header;
    }
    if (!title && !is_filler(row)) title = row[0];
  }
  if (const auto header = header_in_comment(text, table, warn)) return *header;
  text.fail(
      fmt::format("a pairs file needs a header, below at most {} other lines, with "
                  "from_row,from_col,to_row,to_col, or from_x,from_y,to_x,to_y, or "
                  "from_lon,from_lat,to_lon,to_lat",
                  kMostTitleRows));
}

/// Calls `visit` with each row that has anything in it, and that row's four coordinates.
template <class Visit>
void for_each_pair_row(const Text& text, TableReader table, const PairsHeader& header,
                       const Visit& visit) {
  const auto has_text = [](std::string_view cell) { return !cell.empty(); };
  for (PairsRow row; table.next(row);) {
    if (is_filler(row)) continue;
    if (row.size() > header.width && std::any_of(row.begin() + header.width, row.end(), has_text)) {
      text.fail(row[0], fmt::format("this row has {}, but the header has {}",
                                    counted(row.size(), "value"), header.width));
    }
    std::array<std::string_view, 4> cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (header.columns[i] >= row.size() || row[header.columns[i]].empty()) {
        text.fail(row[0], fmt::format("this row has no {}", header.form->names[i]));
      }
      cells[i] = row[header.columns[i]];
    }
    visit(row[0], cells);
  }
}

void remark_on_commented_rows(const Text& text, const TableReader& table, std::size_t width,
                              const Warn& warn) {
  for (std::string_view rest = table.rest(); warn && !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (is_comment(line) && may_be_a_row(line, table.delimiter(), width)) {
      return warn(fmt::format("{}: {}", text.place_of(line), commented_out("row")));
    }
  }
}

}  // namespace

std::vector<GivenPair> read_pairs(const Text& text, const Warn& warn) {
  TableReader table(text);
  const PairsHeader header = find_header(text, table, warn);
  remark_on_commented_rows(text, table, header.width, warn);
  DecimalStyle style(table.delimiter());
  std::size_t count = 0;
  for_each_pair_row(text, table, header, [&](std::string_view /*start*/, const auto& cells) {
    for (const std::string_view cell : cells) style.observe(cell);
    ++count;
  });
  style.settle(text);
  if (count == 0 && warn) warn(text.place_of(table.rest()) + ": no pairs follow the header");

  const auto number = [&](std::string_view cell) {
    const std::optional<double> value = parse_real(style.plain(cell));
    if (!value) text.fail(cell, fmt::format("{} is not a number", quote(cell)));
    return *value;
  };
  const auto point = [&](std::string_view first, std::string_view second) {
    const GivenPoint given{header.form->kind, number(first), number(second)};
    if (const std::string_view fault = point_fault(given); !fault.empty()) text.fail(first, fault);
    return given;
  };
  std::vector<GivenPair> pairs;
  pairs.reserve(count);
  for_each_pair_row(text, table, header, [&](std::string_view start, const auto& cells) {
    pairs.push_back({point(cells[0], cells[1]), point(cells[2], cells[3]), start});
  });
  return pairs;
}

}  // namespace quintet::notation
