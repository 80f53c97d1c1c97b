#include "word/text/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

using Cells = std::vector<std::string>;

/// `alignment` has '<' or '>' for each column. A line of one cell stands outside the columns.
std::string aligned_table(const std::vector<Cells>& lines, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Cells& cells : lines) {
    for (std::size_t at = 0; cells.size() > 1 && at < cells.size(); ++at) {
      widths[at] = std::max(widths[at], character_count(cells[at]));
    }
  }
  std::string table;
  for (const Cells& cells : lines) {
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const std::string padding(cells.size() > 1 ? widths[at] - character_count(cells[at]) : 0,
                                ' ');
      table += "  " + (alignment[at] == '>' ? padding + cells[at] : cells[at] + padding);
    }
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  }
  return table;
}

std::string marked_text(const Excerpt& excerpt, std::string_view open, std::string_view close) {
  const std::u32string_view letters = excerpt.letters;
  return fmt::format("{}{}{}{}{}{}{}", excerpt.cut_left ? "…" : "",
                     displayed(letters.substr(0, excerpt.marked)), open,
                     displayed(letters.substr(excerpt.marked, 1)), close,
                     displayed(letters.substr(excerpt.marked + 1)), excerpt.cut_right ? "…" : "");
}

/// Of more bits than this, only those at each end are shown.
constexpr std::size_t kMostBitsShown = 40;
constexpr std::size_t kBitsAtEachEnd = 12;

/// A line for each step, and one for all the steps to the left that come before the first 1.
std::vector<Cells> walk_lines(std::string_view bits, const word::Number& row) {
  std::vector<Cells> lines{{"row", "bit", "step", "symbol"}, {"1", "", "start", "0"}};
  const word::Number last_zero_row = row - bits.size();
  if (last_zero_row == 2) lines.push_back({"2", "0", "left", "0"});
  if (last_zero_row > 2) lines.push_back({"2 to " + displayed(last_zero_row), "0", "left", "0"});
  bool symbol = false;
  for (std::size_t at = 0; at < bits.size(); ++at) {
    const bool is_right = bits[at] == '1';
    symbol ^= is_right;
    if (bits.size() <= kMostBitsShown || std::min(at, bits.size() - 1 - at) < kBitsAtEachEnd) {
      lines.push_back({displayed(word::Number(last_zero_row + at + 1)), is_right ? "1" : "0",
                       is_right ? "right" : "left", symbol ? "1" : "0"});
    } else if (at == kBitsAtEachEnd) {
      lines.push_back({"… " + counted(bits.size() - 2 * kBitsAtEachEnd, "more row") + " …"});
    }
  }
  return lines;
}

}  // namespace

bool is_default_system(const word::System& system) {
  const std::vector<word::Rule> rules{{U'0', U"01"}, {U'1', U"10"}};
  return std::ranges::is_permutation(system.rules, rules) && system.start == U"0" &&
         system.coding.empty();
}

std::string explain_bits(const Trace& trace, const word::Number& row,
                         const word::Number& position) {
  const word::Number index = position - 1;
  const std::string bits = index.get_str(2);
  const auto ones = static_cast<std::size_t>(std::ranges::count(bits, '1'));
  const std::string shown_bits =
      bits.size() <= kMostBitsShown
          ? bits
          : bits.substr(0, kBitsAtEachEnd) + "…" + bits.substr(bits.size() - kBitsAtEachEnd);
  return fmt::format(
      "{}, and K alone decides that.\n"
      "K - 1 = {} is {} in binary.\n"
      "That has {}, an {} number, so the symbol is {}.\n\n"
      "The bits, with zeros in front, spell the walk down from row 1. A 0 steps to the\n"
      "left child, which keeps the symbol. A 1 steps to the right child, which flips it.\n\n{}",
      trace.headline, displayed(index), shown_bits, counted(ones, "one"),
      ones % 2 == 0 ? "even" : "odd", ones % 2,
      aligned_table(walk_lines(ones == 0 ? "" : std::string_view(bits), row), ">><>"));
}

std::string explain_descent(const Trace& trace) {
  // L-systems have square brackets among their letters.
  const bool taken = std::ranges::any_of(trace.lines, [](const TraceLine& line) {
    return line.excerpt.letters.find_first_of(U"[]") != word::Word::npos;
  });
  std::vector<Cells> lines{{"row", "rule", "passed", "place", "letters"}};
  for (std::size_t at = 0; at < trace.lines.size(); ++at) {
    const TraceLine& line = trace.lines[at];
    if (at > 0 && at == trace.gap_before) lines.push_back({"… " + trace.gap + " …"});
    lines.push_back({line.row, line.rule, displayed(line.passed), displayed(line.place),
                     marked_text(line.excerpt, taken ? "«" : "[", taken ? "»" : "]")});
  }
  return fmt::format(
      "{}. {}.\n\n{}\n"
      "Each marked letter grows into a stretch of symbols, with the one sought at 'place'.\n"
      "Its siblings on the left grow into 'passed' symbols, which the place above includes.\n",
      trace.headline, trace.system, aligned_table(lines, "><>><"));
}

std::string explain_query(Query query, const word::System& system, const Trace& trace,
                          const word::Number& row, const word::Number& position) {
  constexpr std::array kConclusions{
      "", "The slice begins with that symbol.\n",
      "The counts are of that symbol and all that were passed.\n",
      "Among the symbols passed, that letter occurs one time fewer than K.\n"};
  if (query == Query::symbol && is_default_system(system))
    return explain_bits(trace, row, position);
  return explain_descent(trace) + kConclusions.at(static_cast<std::size_t>(query));
}

std::string explain_length(const word::Sequence& sequence, const word::Row& row,
                           const std::optional<word::Number>& length) {
  constexpr long kFirstRows = 8;
  const auto& last = row.number();
  std::vector<Cells> lines{{"row", "symbols"}};
  for (long number = 1; number <= kFirstRows && (!last || number < *last); ++number) {
    lines.push_back({std::to_string(number), displayed(sequence.size(number))});
  }
  if (!last || *last > kFirstRows + 1) lines.push_back({"…", ""});
  lines.push_back({last ? displayed(last) : "limit", length ? displayed(length) : "endless"});
  return fmt::format(
      "{}.\n\n{}\n"
      "How often each letter occurs in a row fixes how often each occurs in the next.\n",
      system_summary(sequence.system()), aligned_table(lines, ">>"));
}

}  // namespace quintet::notation
