#include "lane/engine/scene.hpp"

#include <algorithm>

#include "lane/engine/alphabet.hpp"
#include "lane/engine/effort_counter.hpp"
#include "lane/engine/pairing.hpp"

namespace quintet::lane {
namespace {

/// A window of `cells` cells inside the lane, with `low` to `high` as near its middle as may be.
Window window_around(std::uint64_t low, std::uint64_t high, std::uint64_t cells,
                     std::uint64_t length) {
  cells = std::min(cells, length);
  const std::uint64_t middle = (low + high + 1) / 2;
  return {std::min(middle - std::min(middle, cells / 2), length - cells), cells};
}

Excerpt excerpt_of(Letters letters, Window window, const Control& control) {
  Excerpt excerpt{window, "", 0};
  Reader reader(std::move(letters), "", control);
  while (reader.position() <= window.last()) {
    const bool inside = reader.position() >= window.first;
    const std::uint64_t goal = inside ? window.last() + 1 : window.first;
    const std::string_view piece = reader.peek().substr(0, goal - reader.position());
    if (piece.empty()) throw IoError("the input changed while it was read");
    if (inside) {
      for (const char letter : piece) excerpt.letters += plain_letter(letter);
    } else {
      for (const char letter : piece) excerpt.tokens_before += meaning_of(letter) != 0 ? 1 : 0;
    }
    reader.skip(piece.size());
  }
  return excerpt;
}

}  // namespace

std::uint64_t Traffic::position(std::size_t index, std::uint64_t round) const {
  const Token& token = tokens[index];
  // Cells are counted in the direction of travel. A token that is m places ahead holds this one
  // up from round m on, to m cells behind where it stood m rounds earlier.
  const std::int64_t sign = token.letter == 'R' ? 1 : -1;
  const auto rounds = static_cast<std::int64_t>(round);
  auto reach = sign * static_cast<std::int64_t>(token.move.to);
  for (; index < tokens.size() && tokens[index].letter == token.letter; index += sign) {
    const Token& ahead = tokens[index];
    const auto places = sign * static_cast<std::int64_t>(ahead.number - token.number);
    if (places > rounds) break;
    const auto origin = sign * static_cast<std::int64_t>(ahead.move.from);
    reach = std::min(reach, origin + rounds - 2 * places);
  }
  return sign * reach;
}

Traffic survey_traffic(const Letters& start, const Letters& end, std::uint64_t cells,
                       const Control& control) {
  EffortCounter counter;
  const Pairing pairing =
      pair_tokens(start, end, control, [&](Move move, bool) { counter.add(move); });
  pairing.require_complete();
  const Stretch& slowest = counter.slowest();
  const std::uint64_t needed = slowest.last_cell - slowest.first_cell + 1;
  if (needed > cells) cells = 2 * needed > pairing.length ? pairing.length : needed + needed / 4;
  const Window window = window_around(slowest.first_cell, slowest.last_cell, cells, pairing.length);
  Traffic traffic{pairing.length, counter.moving_tokens(), counter.effort(), window, {}};

  constexpr std::uint64_t kSamples = 4096;
  const std::uint64_t margin = 2 * traffic.effort.rounds;
  const std::uint64_t grain = (window.cells + 2 * margin) / kSamples + 1;
  std::uint64_t count = 0;
  pair_tokens(start, end, control, [&](Move move, bool rightward) {
    const std::uint64_t number = count++;
    if (move.from + margin < window.first || move.from > window.last() + margin) return;
    if (!traffic.tokens.empty()) {
      const Move kept = traffic.tokens.back().move;
      if (move.from - kept.from < grain && move.to - kept.to < grain) return;
    }
    traffic.tokens.push_back({number, move, rightward ? 'R' : 'L'});
  });
  return traffic;
}

Impasse survey_impasse(const Letters& start, const Letters& end, std::uint64_t cells,
                       const Control& control) {
  const Pairing pairing = pair_tokens(start, end, control, [](Move, bool) {});
  if (!pairing.obstacle) throw InputError("START can become END, so there is no obstacle");
  const Obstacle& obstacle = *pairing.obstacle;
  const std::uint64_t from = obstacle.start ? *obstacle.start : *obstacle.end;
  const std::uint64_t to = obstacle.end.value_or(from);
  Window upper = window_around(std::min(from, to), std::max(from, to), cells, pairing.length);
  Window lower = upper;
  if (!upper.contains(from) || !upper.contains(to)) {
    upper = window_around(from, from, cells, pairing.length);
    lower = window_around(to, to, cells, pairing.length);
  }
  return {pairing.length, pairing.pairs, obstacle, excerpt_of(start, upper, control),
          excerpt_of(end, lower, control)};
}

}  // namespace quintet::lane
