#include "word/text/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/encoding.hpp"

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

}  // namespace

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
