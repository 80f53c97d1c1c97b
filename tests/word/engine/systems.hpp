#pragma once

#include <gmock/gmock.h>

#include <string>

#include "check/random.hpp"
#include "check/word/witness.hpp"
#include "quintet/word.hpp"
#include "word/engine/wording.hpp"
#include "word/text/number.hpp"
#include "word/text/rules.hpp"

namespace quintet::word {

/// Sanitizers slow these tests tenfold, so they get fewer random cases.
constexpr int rounds(int wanted) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return wanted / 8;
#else
  return wanted;
#endif
}

inline Number number(const std::string& text) {
  return notation::parse_big_number(notation::Text(text));
}

inline System system_of(std::string_view rules, std::string_view start = "",
                        std::string_view coding = "") {
  System system{.rules = notation::parse_rules(rules, "rules")};
  system.start =
      start.empty() ? Word(1, system.rules[0].letter) : notation::parse_word(start, "start");
  if (!coding.empty()) system.coding = notation::parse_rules(coding, "coding");
  return system;
}

inline std::string describe(const System& system) {
  return "--rules " + notation::rules_text(system.rules) + " --start '" + to_utf8(*system.start) +
         "' --coding " + notation::rules_text(system.coding);
}

inline check::WordSystem plain(const System& system) {
  check::WordSystem result{.start = *system.start};
  for (const Rule& rule : system.rules) result.rules[rule.letter] = rule.image;
  for (const Rule& rule : system.coding) result.coding[rule.letter] = rule.image;
  return result;
}

inline check::WordDescent plain(const Descent& descent) {
  check::WordDescent result{.row = descent.row, .offset = descent.offset};
  for (const Leg& leg : descent.legs) {
    result.legs.push_back({{leg.children.begin(), leg.children.end()}, leg.times});
  }
  return result;
}

inline std::string slice_of(const Sequence& sequence, const Row& row, const Number& k,
                            const Number& length) {
  std::string text;
  sequence.slice(row, k, length, [&](std::string_view piece) { text += piece; });
  return text;
}

inline bool has_limit(const System& system) {
  return check::substitute(plain(system).rules, *system.start).starts_with(*system.start);
}

/// Up to six letters. Most children come from later in the alphabet, and most letters lie on a
/// cycle, since wholly random rules nearly always grow exponentially.
inline System random_system(check::Random& random) {
  const int letters = random.between(1, 6);
  const auto letter = [](int index) { return static_cast<Letter>(U'a' + index); };
  const double wild = random.chance(0.5) ? 0 : random.unit() * 0.6;
  System system{.start = Word(1, U'a')};
  for (int first = 0; first < letters;) {
    const int end = std::min(letters, first + random.between(1, 3));
    const bool cycle = random.chance(0.8);
    for (int at = first; at < end; ++at) {
      Word image;
      if (cycle) image += letter(at + 1 < end ? at + 1 : first);
      for (int extra = random.between(0, 2); extra > 0; --extra) {
        const int lowest = random.chance(wild) ? 0 : end;
        if (lowest == letters) continue;
        image.insert(random.below(image.size() + 1), 1,
                     letter(random.between(lowest, letters - 1)));
      }
      system.rules.push_back({letter(at), image});
    }
    first = end;
  }
  if (random.chance(0.3)) system.rules[0].image.insert(0, 1, U'a');
  while (random.chance(0.25)) *system.start += letter(random.below(letters));
  if (random.chance(0.35)) return system;
  for (int at = 0; at < letters; ++at) {
    Word image;
    while (image.size() < 3 && random.chance(0.55)) image += U"0é🌳"[random.below(3)];
    if (random.chance(0.9)) system.coding.push_back({letter(at), image});
  }
  return system;
}

/// Cycles of the primes to 41 over 238 letters, whose common period is about 3·10^14. The start
/// word has the first letter of each. With `chained`, each cycle also feeds the next.
inline System prime_cycles(bool chained) {
  System system{.start = Word()};
  Letter first = 0x100;
  for (const Letter length : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
    *system.start += first;
    for (Letter at = 0; at < length; ++at) {
      system.rules.push_back({first + at, Word(1, first + (at + 1) % length)});
    }
    first += length;
    if (chained && length < 41) system.rules.back().image += first;
  }
  return system;
}

}  // namespace quintet::word
