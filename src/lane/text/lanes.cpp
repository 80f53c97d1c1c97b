#include "lane/text/lanes.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "common/text/encoding.hpp"
#include "lane/engine/alphabet.hpp"

namespace quintet::notation {

std::string stray_letter_message(std::string_view text) {
  return fmt::format("unexpected {}; {}", quote(first_character(text)), lane::kAlphabetHint);
}

std::string read_lane(const Text& text) {
  std::string_view rest = skip_blanks(text.view());
  // A comment alone is no empty lane: it may well be a path, such as //server/lane.txt.
  if (rest.empty()) rest = text.view();
  const bool quoted = !rest.empty() && is_lane_quote(rest.front());
  const std::string_view mark = rest.substr(0, quoted ? 1 : 0);
  rest.remove_prefix(mark.size());

  std::string letters(rest.size(), '\0');
  const Compaction done = compact_letters(rest, letters.data());
  letters.resize(done.written);
  const bool after_space = done.written > 0 && is_space(rest[done.read - 1]);
  rest.remove_prefix(done.read);

  if (quoted && rest.empty()) text.fail(rest, kUnclosedLaneMessage);
  if (!rest.starts_with(mark)) text.fail(rest, stray_letter_message(rest));
  rest.remove_prefix(mark.size());
  const bool comma = rest.starts_with(',') || rest.starts_with(';');
  if (quoted || after_space || comma) rest = skip_blanks(rest.substr(comma ? 1 : 0));
  if (rest.empty()) return letters;
  text.fail(rest, quoted || comma ? std::string(kOverrunLaneMessage) : stray_letter_message(rest));
}

LanePieces pieces_of(std::string letters) {
  return
      [whole = std::make_shared<const std::string>(std::move(letters)), taken = false]() mutable {
        return std::exchange(taken, true) ? std::string_view() : *whole;
      };
}

}  // namespace quintet::notation
