#include "lane/text/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::uint64_t kAllRoundsUpTo = 32;
constexpr std::uint64_t kSampledRounds = 16;
constexpr std::uint64_t kPairsOfALongLane = 32;

constexpr std::string_view kPairingRule =
    "Tokens never pass one another, so the first token of START must become the first\n"
    "of END, the second the second, and so on.";

/// The window after `round` rounds, with `scale` cells to a character.
std::string lane_after(const lane::Traffic& traffic, std::uint64_t round, std::uint64_t scale) {
  const char empty = scale == 1 ? 'X' : '.';
  std::string row((traffic.window.cells + scale - 1) / scale, empty);
  for (std::size_t index = 0; index < traffic.tokens.size(); ++index) {
    const std::uint64_t cell = traffic.position(index, round);
    if (!traffic.window.contains(cell)) continue;
    char& mark = row[(cell - traffic.window.first) / scale];
    const char letter = traffic.tokens[index].letter;
    mark = mark == empty || mark == letter ? letter : '*';
  }
  return row;
}

/// The excerpt's line, with a pointer to `cell` above or below it.
std::string pointed_at(std::string_view name, const lane::Excerpt& excerpt, std::uint64_t length,
                       std::optional<std::uint64_t> cell, bool from_above) {
  const lane::Window& window = excerpt.window;
  const std::string_view lead = window.first > 0 ? "..." : window.cells < length ? "   " : "";
  std::string line = fmt::format("{:<7}{}{}{}\n", name, lead, excerpt.letters,
                                 window.last() + 1 < length ? "..." : "");
  if (!cell) return line;
  const std::string pointer =
      fmt::format("{:>{}} index {}\n", from_above ? 'v' : '^',
                  8 + lead.size() + (*cell - window.first), with_commas(*cell));
  return from_above ? pointer + line : line + pointer;
}

char letter_at(const lane::Excerpt& excerpt, std::uint64_t cell) {
  return excerpt.letters[cell - excerpt.window.first];
}

/// A line for each of the first tokens in the window: where it starts, and where its partner is.
std::string paired_tokens(const lane::Traffic& traffic) {
  std::string text = fmt::format("  token  {:>10}{:>10}  moves\n", "in START", "in END");
  std::uint64_t listed = 0;
  std::uint64_t moving = 0;
  for (const auto& [number, move, letter] : traffic.tokens) {
    if (!traffic.window.contains(move.from) && !traffic.window.contains(move.to)) continue;
    if (traffic.length > kExplainedCells && listed++ == kPairsOfALongLane) break;
    const std::uint64_t steps = std::max(move.from, move.to) - std::min(move.from, move.to);
    moving += steps > 0 ? 1 : 0;
    text += fmt::format(
        "  {:<6}  {:>9} {:>9}  {}\n", letter, with_commas(move.from), with_commas(move.to),
        steps == 0 ? "stays"
                   : fmt::format("{} {}", with_commas(steps), letter == 'L' ? "left" : "right"));
  }
  if (moving == traffic.moving_tokens) return text;
  return text +
         fmt::format("  and {}; --json gives them all\n",
                     counted(traffic.moving_tokens - moving, "more that moves", "more that move"));
}

}  // namespace

std::string_view name_of(lane::Obstacle::Kind kind) {
  if (kind == lane::Obstacle::Kind::order) return "order";
  return kind == lane::Obstacle::Kind::direction ? "direction" : "count";
}

std::string summary_of(const lane::Traffic& traffic) {
  if (traffic.moving_tokens == 0) return "The strings are the same, so nothing moves";
  return fmt::format("{} {} in {}", counted(traffic.moving_tokens, "token makes", "tokens make"),
                     counted(traffic.effort.moves, "move"),
                     counted(traffic.effort.rounds, "round"));
}

std::string scope_of(const lane::Traffic& traffic) {
  if (traffic.window.cells == traffic.length) return "";
  return fmt::format("Cells {} to {} of {}{}", with_commas(traffic.window.first),
                     with_commas(traffic.window.last()), with_commas(traffic.length),
                     traffic.moving_tokens == 0 ? "" : ", around the slowest tokens");
}

std::string summary_of(const lane::Impasse& impasse) {
  const auto& [kind, start, end] = impasse.obstacle;
  if (kind == lane::Obstacle::Kind::count) {
    const char letter = start ? letter_at(impasse.start, *start) : letter_at(impasse.end, *end);
    return fmt::format("The {} at index {} of {} has no partner: {} has {}{}", letter,
                       with_commas(start ? *start : *end), start ? "START" : "END",
                       start ? "END" : "START", impasse.pairs == 0 ? "no tokens" : "only ",
                       impasse.pairs == 0 ? "" : counted(impasse.pairs, "token"));
  }
  const char letter = letter_at(impasse.start, *start);
  if (kind == lane::Obstacle::Kind::order) {
    return fmt::format("The {} at index {} would have to become the {} at index {}", letter,
                       with_commas(*start), letter_at(impasse.end, *end), with_commas(*end));
  }
  return fmt::format("The {} at index {} would have to move {}, to index {}", letter,
                     with_commas(*start), letter == 'L' ? "right" : "left", with_commas(*end));
}

std::string explain(const lane::Traffic& traffic) {
  const std::uint64_t rounds = traffic.effort.rounds;
  if (rounds == 0) return summary_of(traffic) + ".\n";
  std::string text =
      fmt::format("{} Each can: no L has to go right, and no\nR has to go left.\n\n{}\n{}.\n",
                  kPairingRule, paired_tokens(traffic), summary_of(traffic));
  text += "In a round, each token that is not yet home steps if the cell ahead is empty.\n";
  if (const std::string scope = scope_of(traffic); !scope.empty()) text += scope + ".\n";
  const std::uint64_t scale = (traffic.window.cells + kExplainedCells - 1) / kExplainedCells;
  if (scale > 1) {
    text += fmt::format("A character shows the tokens in {}: L, R, both (*) or none (.).\n",
                        counted(scale, "cell"));
  }
  text += '\n';
  const std::uint64_t steps = rounds <= kAllRoundsUpTo ? rounds : kSampledRounds;
  const std::size_t digits = with_commas(rounds).size();
  for (std::uint64_t step = 0; step <= steps; ++step) {
    const std::uint64_t round = rounds * step / steps;
    const std::string label =
        step == 0 ? "START" : fmt::format("round {:>{}}", with_commas(round), digits);
    text += fmt::format("{:<{}}{}{}\n", label, digits + 8, lane_after(traffic, round, scale),
                        step == steps ? "  = END" : "");
  }
  return text;
}

std::string explain(const lane::Impasse& impasse) {
  std::string text = fmt::format("{} ", kPairingRule);
  text += impasse.pairs == 0 ? "The first cannot.\n\n"
                             : fmt::format("The first {} can, but not the next.\n\n",
                                           impasse.pairs == 1 ? "one" : with_commas(impasse.pairs));
  text += pointed_at("START", impasse.start, impasse.length, impasse.obstacle.start, true);
  text += pointed_at("END", impasse.end, impasse.length, impasse.obstacle.end, false);
  return fmt::format("{}\n{}.\n", text, summary_of(impasse));
}

}  // namespace quintet::notation
