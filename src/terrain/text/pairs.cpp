#include "terrain/text/pairs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>

#include "common/text/decimal_style.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/table.hpp"

namespace quintet::notation {
namespace {

using PairsRow = std::vector<std::string_view>;

/// What a row holds: the prefix of each point's two columns, and what messages call such rows.
struct PointLayout {
  std::vector<std::string_view> prefixes;
  std::string_view rows;
};

struct HeaderForm {
  PointKind kind;
  std::vector<std::string> names;
};

std::vector<HeaderForm> header_forms(const PointLayout& layout) {
  std::vector<HeaderForm> forms;
  for (const auto& [kind, first, second] :
       {std::tuple{PointKind::cell, "row", "col"}, std::tuple{PointKind::xy, "x", "y"},
        std::tuple{PointKind::lonlat, "lon", "lat"}}) {
    HeaderForm& form = forms.emplace_back(HeaderForm{kind, {}});
    for (const std::string_view prefix : layout.prefixes) {
      form.names.insert(form.names.end(),
                        {std::string(prefix) + first, std::string(prefix) + second});
    }
  }
  return forms;
}

struct PairsHeader {
  HeaderForm form;
  std::vector<std::size_t> columns{};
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
  PairsHeader header{.form = form, .width = row.size()};
  for (const auto& name : form.names) {
    const std::string key = heading_key(name);
    const auto is_it = [&key](std::string_view cell) { return heading_key(cell) == key; };
    const auto found = std::ranges::find_if(row, is_it);
    if (found == row.end()) return std::nullopt;
    if (const auto again = std::find_if(found + 1, row.end(), is_it); again != row.end()) {
      text.fail(*again, fmt::format("the header has two columns named {}", name));
    }
    header.columns.push_back(found - row.begin());
  }
  return header;
}

std::optional<PairsHeader> header_in(const Text& text, const PairsRow& row,
                                     std::span<const HeaderForm> forms, const Warn& warn) {
  std::optional<PairsHeader> chosen;
  for (const HeaderForm& form : forms) {
    const std::optional<PairsHeader> header = match_header(text, row, form);
    if (header && chosen && warn) {
      warn(fmt::format("{}: the points are given twice; reading {} and its like, not {}",
                       text.place_of(row[0]), chosen->form.names[0], form.names[0]));
    }
    if (!chosen) chosen = header;
  }
  return chosen;
}

/// A header may start with `#`, since NumPy writes it so and a column of row numbers may have that
/// name.
std::optional<PairsHeader> header_in_comment(const Text& text, TableReader& table,
                                             std::span<const HeaderForm> forms, const Warn& warn) {
  std::string_view rest = text.view();
  for (std::size_t passed = 0; passed <= kMostTitleRows && !rest.empty(); ++passed) {
    if (is_comment(rest)) {
      table = TableReader(text.part(rest.substr(1)));
      PairsRow row;
      if (table.next(row)) {
        if (const auto header = header_in(text, row, forms, warn)) return header;
      }
    }
    take_line(rest);
  }
  return std::nullopt;
}

/// Leaves `table` below the header.
PairsHeader find_header(const Text& text, TableReader& table, const PointLayout& layout,
                        const Warn& warn) {
  const std::vector<HeaderForm> forms = header_forms(layout);
  PairsRow row;
  std::optional<std::string_view> title;
  for (std::size_t passed = 0; passed <= kMostTitleRows && table.next(row); ++passed) {
    if (const auto header = header_in(text, row, forms, warn)) {
      if (title && warn) {
        warn(text.place_of(*title) + ": this line and all down to the header are left out");
      }
      return *header;
    }
    if (!title && !is_filler(row)) title = row[0];
  }
  if (const auto header = header_in_comment(text, table, forms, warn)) return *header;
  text.fail(
      fmt::format("a {} file needs a header, below at most {} other lines, with {}, or {}, or {}",
                  layout.rows, kMostTitleRows, fmt::join(forms[0].names, ","),
                  fmt::join(forms[1].names, ","), fmt::join(forms[2].names, ",")));
}

/// Calls `visit` with each row that has anything in it, and that row's coordinates.
template <class Visit>
void for_each_pair_row(const Text& text, TableReader table, const PairsHeader& header,
                       const Visit& visit) {
  const auto has_text = [](std::string_view cell) { return !cell.empty(); };
  std::vector<std::string_view> cells(header.columns.size());
  for (PairsRow row; table.next(row);) {
    if (is_filler(row)) continue;
    if (row.size() > header.width && std::any_of(row.begin() + header.width, row.end(), has_text)) {
      text.fail(row[0], fmt::format("this row has {}, but the header has {}",
                                    counted(row.size(), "value"), header.width));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (header.columns[i] >= row.size() || row[header.columns[i]].empty()) {
        text.fail(row[0], fmt::format("this row has no {}", header.form.names[i]));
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

/// Returns `make(point, start)` for each row, where `point(i)` reads the row's point number i.
template <class Row, class Make>
std::vector<Row> read_point_rows(const Text& text, const PointLayout& layout, const Warn& warn,
                                 const Make& make) {
  TableReader table(text);
  const PairsHeader header = find_header(text, table, layout, warn);
  remark_on_commented_rows(text, table, header.width, warn);
  DecimalStyle style(table.delimiter());
  std::size_t count = 0;
  for_each_pair_row(text, table, header, [&](std::string_view /*start*/, const auto& cells) {
    for (const std::string_view cell : cells) style.observe(cell);
    ++count;
  });
  style.settle(text);
  if (count == 0 && warn) {
    warn(fmt::format("{}: no {} follow the header", text.place_of(table.rest()), layout.rows));
  }

  const auto number = [&](std::string_view cell) {
    const std::optional<double> value = parse_real(style.plain(cell));
    if (!value) text.fail(cell, fmt::format("{} is not a number", quote(cell)));
    return *value;
  };
  const auto point = [&](std::string_view first, std::string_view second) {
    const GivenPoint given{header.form.kind, number(first), number(second)};
    if (const std::string_view fault = point_fault(given); !fault.empty()) text.fail(first, fault);
    return given;
  };
  std::vector<Row> rows;
  rows.reserve(count);
  for_each_pair_row(text, table, header, [&](std::string_view start, const auto& cells) {
    rows.push_back(
        make([&](std::size_t i) { return point(cells[2 * i], cells[2 * i + 1]); }, start));
  });
  return rows;
}

}  // namespace

std::vector<GivenPair> read_pairs(const Text& text, const Warn& warn) {
  return read_point_rows<GivenPair>(text, {{"from_", "to_"}, "pairs"}, warn,
                                    [](const auto& point, std::string_view start) {
                                      return GivenPair{point(0), point(1), start};
                                    });
}

std::vector<GivenGauge> read_gauges(const Text& text, const Warn& warn) {
  return read_point_rows<GivenGauge>(
      text, {{""}, "gauges"}, warn,
      [](const auto& point, std::string_view start) { return GivenGauge{point(0), start}; });
}

}  // namespace quintet::notation
