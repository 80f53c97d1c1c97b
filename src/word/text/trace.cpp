#include "word/text/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "word/engine/wording.hpp"
#include "word/text/rules.hpp"

namespace quintet::notation {
namespace {

using word::Letter;
using word::Number;
using word::Word;

class Images {
 public:
  explicit Images(const std::vector<word::Rule>& rules) {
    for (const word::Rule& rule : rules) images_[rule.letter] = rule.image;
  }

  const Word& of(Letter letter) { return images_.try_emplace(letter, 1, letter).first->second; }

 private:
  std::map<Letter, Word> images_;
};

/// The excerpt around `child` of the marked letter, one row down.
template <class ImageOf>
Excerpt excerpt_below(const Excerpt& above, std::size_t child, ImageOf&& image_of) {
  std::vector<std::size_t> starts{0};
  for (const Letter letter : above.letters)
    starts.push_back(starts.back() + image_of(letter).size());
  const std::size_t marked = starts[above.marked] + child;
  const std::size_t width = std::min(Excerpt::kWidth, starts.back());
  const std::size_t first = std::min(marked - std::min(marked, width / 2), starts.back() - width);
  Excerpt below{.marked = marked - first,
                .cut_left = above.cut_left || first > 0,
                .cut_right = above.cut_right || first + width < starts.back()};
  for (std::size_t at = first, parent = 0; at < first + width; ++at) {
    while (starts[parent + 1] <= at) ++parent;
    below.letters += image_of(above.letters[parent])[at - starts[parent]];
    below.parents.push_back(parent);
  }
  return below;
}

/// Only the marked letter is known once rows have been skipped.
Excerpt marked_alone(const Excerpt& excerpt) {
  return {.letters = {excerpt.letters[excerpt.marked]},
          .cut_left = excerpt.cut_left || excerpt.marked > 0,
          .cut_right = excerpt.cut_right || excerpt.marked + 1 < excerpt.letters.size()};
}

struct Step {
  std::uint32_t child;
  bool after_skip;
};

/// The descent's steps, with the middle of each long leg skipped.
std::vector<Step> unroll(const word::Descent& descent) {
  constexpr std::size_t kKeptSteps = 128;
  std::vector<Step> steps;
  for (const word::Leg& leg : descent.legs) {
    const std::size_t kept_laps = kKeptSteps / leg.children.size() + 1;
    const bool skips = leg.times > 2 * kept_laps;
    const std::size_t laps = skips ? 2 * kept_laps : leg.times.get_ui();
    for (std::size_t lap = 0; lap < laps; ++lap) {
      bool after_skip = skips && lap == kept_laps;
      for (const std::uint32_t child : leg.children) {
        steps.push_back({child, std::exchange(after_skip, false)});
      }
    }
  }
  return steps;
}

/// The symbols that `letters` grow into in `rows` - 1 more rows.
std::optional<Number> grown_length(word::System system, Word letters, const Number& rows) {
  if (letters.empty()) return 0;
  system.start = std::move(letters);
  try {
    return word::Sequence(std::move(system)).size(rows);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

/// Works down from `position` to the gap, and up to it from the symbol.
void fill_places(Trace& trace, const Number& position, std::size_t offset) {
  std::optional<Number> place = position;
  for (std::size_t at = 0; at < trace.gap_before && place && trace.lines[at].passed; ++at) {
    trace.lines[at].place = *place -= *trace.lines[at].passed;
  }
  place = offset + 1;
  for (std::size_t at = trace.lines.size(); at-- > trace.gap_before;) {
    trace.lines[at].place = place;
    if (!trace.lines[at].passed) break;
    *place += *trace.lines[at].passed;
  }
}

std::string rule_text(Letter letter, const Word& image) {
  return fmt::format("{} → {}", displayed({&letter, 1}), displayed(image, 8));
}

}  // namespace

Trace trace_descent(const word::Sequence& sequence, const word::Row& row, const Number& position,
                    const word::Descent& descent) {
  constexpr std::size_t kMostLines = 32;
  constexpr std::size_t kFirstLines = 6;
  constexpr std::size_t kLastLines = 12;
  const word::System& system = sequence.system();
  const std::vector<Step> steps = unroll(descent);
  Trace trace{.headline = "", .system = system_summary(system)};
  if (steps.size() > kMostLines) {
    trace.gap_before = kFirstLines;
    trace.gap = displayed(Number(descent.row - kFirstLines - kLastLines)) + " more rows";
  }

  Images rules(system.rules);
  Excerpt excerpt{.letters = U"^"};  // Stands for the start word.
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const auto image_of = [&](Letter letter) -> const Word& {
      return at == 0 ? *system.start : rules.of(letter);
    };
    if (steps[at].after_skip) excerpt = marked_alone(excerpt);
    const Letter parent = excerpt.letters[excerpt.marked];
    excerpt = excerpt_below(excerpt, steps[at].child, image_of);
    const std::size_t rows_below = steps.size() - 1 - at;
    if (trace.gap_before > 0 && at >= kFirstLines && rows_below >= kLastLines) continue;
    const Number number = at < kFirstLines ? Number(at + 1) : Number(descent.row - rows_below);
    trace.lines.push_back(
        {.row = displayed(number),
         .rule = at == 0 ? "start" : rule_text(parent, image_of(parent)),
         .excerpt = excerpt,
         .passed = grown_length(system, image_of(parent).substr(0, steps[at].child),
                                descent.row - number + 1),
         .child = steps[at].child});
  }
  fill_places(trace, position, descent.offset);

  if (!system.coding.empty()) {
    Images coding(system.coding);
    const Letter last = excerpt.letters[excerpt.marked];
    excerpt = excerpt_below(excerpt, descent.offset,
                            [&](Letter letter) -> const Word& { return coding.of(letter); });
    trace.lines.push_back(
        {"coded", rule_text(last, coding.of(last)), excerpt, descent.offset, 1, descent.offset});
  }
  trace.headline = fmt::format("Symbol {} of {} is {}", displayed(position),
                               row.number() ? "row " + displayed(row.number()) : "the limit",
                               displayed(excerpt.letters.substr(excerpt.marked, 1)));
  return trace;
}

std::string displayed(std::u32string_view letters, std::size_t most) {
  constexpr Letter kControlPictures = 0x2400;
  Word shown(letters.substr(0, most));
  for (Letter& letter : shown) {
    if (letter < 0x20) letter += kControlPictures;
    if (letter >= 0x7f && letter < 0xa0) letter = U'\ufffd';
  }
  return word::to_utf8(letters.size() > most ? shown + U'…' : shown);
}

std::string displayed(const std::optional<Number>& number) {
  return number ? word::brief(*number, 26) : "?";
}

std::string system_summary(const word::System& system) {
  const auto listed = [](const std::vector<word::Rule>& rules) {
    return displayed(rules_word(rules), 40);
  };
  std::string summary =
      fmt::format("Rules {}, start {}", listed(system.rules), displayed(*system.start, 16));
  if (!system.coding.empty()) summary += ", coding " + listed(system.coding);
  return summary;
}

}  // namespace quintet::notation
