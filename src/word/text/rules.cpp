#include "word/text/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "common/text/encoding.hpp"
#include "word/engine/wording.hpp"

namespace quintet::notation {
namespace {

/// Unicode's White_Space.
bool is_white_space(char32_t c) {
  return c == U' ' || (c >= U'\t' && c <= U'\r') || c == 0x85 || c == 0xa0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f ||
         c == 0x3000;
}

/// The characters of a text that are not white space, each with its place.
struct Characters {
  struct Place {
    std::uint32_t line;
    std::uint32_t column;
  };

  Characters(std::string_view text, std::string_view name) : source(name) {
    if (!is_utf8(text)) throw InputError(fmt::format("{}: {} is not UTF-8", source, quote(text)));
    for (Place place{1, 1}; !text.empty(); ++place.column) {
      const char32_t character = take_character(text);
      if (character == U'\n' || (character == U'\r' && !text.starts_with('\n'))) {
        place = {place.line + 1, 0};
      } else if (!is_white_space(character)) {
        letters += character;
        places.push_back(place);
      }
    }
  }

  [[nodiscard]] std::u32string_view between(std::size_t begin, std::size_t end) const {
    return std::u32string_view(letters).substr(begin, end - begin);
  }

  [[nodiscard]] bool begins_line(std::size_t at) const {
    return places[at].line != places[at - 1].line;
  }

  /// Whether white space or a semicolon comes just before the character at `at`.
  [[nodiscard]] bool is_set_apart(std::size_t at) const {
    return begins_line(at) || letters[at - 1] == U';' ||
           places[at].column > places[at - 1].column + 1;
  }

  [[nodiscard]] std::string place_of(std::size_t at) const {
    const auto [line, column] = places[at];
    return places.back().line == 1 ? fmt::format("{}, column {}", source, column)
                                   : fmt::format("{}, line {}, column {}", source, line, column);
  }

  std::string_view source;
  word::Word letters;
  std::vector<Place> places;
};

/// The sign between a rule's letter and its image, if `text` begins with one.
std::u32string_view leading_arrow(std::u32string_view text) {
  if (text.starts_with(U"->")) return text.substr(0, 2);
  constexpr std::u32string_view kSigns = U"=:→↦";
  return text.substr(0, text.substr(0, 1).find_first_of(kSigns) == 0 ? 1 : 0);
}

/// The characters of a rule or an image: from `begin` up to but not including `end`.
struct Extent {
  std::size_t begin;
  std::size_t end;
};

std::vector<Extent> extents_between_commas(const Characters& all) {
  std::vector<Extent> extents;
  for (std::size_t begin = 0, end = 0; begin < all.letters.size(); begin = end + 1) {
    end = std::min(all.letters.find(U',', begin), all.letters.size());
    if (end > begin) extents.push_back({begin, end});
  }
  return extents;
}

/// A new rule begins where a letter is set apart and an arrow follows it. Within a line that must
/// be the arrow of the rule before, since the others may well be letters.
std::vector<std::size_t> rule_starts(const Characters& all) {
  const auto arrow_after = [&](std::size_t at) {
    return leading_arrow(all.between(at + 1, all.letters.size()));
  };
  std::vector<std::size_t> starts{0};
  for (std::size_t at = 1 + arrow_after(0).size(); at < all.letters.size(); ++at) {
    const std::u32string_view arrow = arrow_after(at);
    if (arrow.empty() || !all.is_set_apart(at)) continue;
    if (!all.begins_line(at) && arrow != arrow_after(starts.back())) continue;
    starts.push_back(at);
    at += arrow.size();
  }
  return starts;
}

/// Where the text has no comma and several rules, line ends, semicolons and spaces separate them.
std::vector<Extent> rule_extents(const Characters& all) {
  if (all.letters.empty() || all.letters.find(U',') != word::Word::npos) {
    return extents_between_commas(all);
  }
  const std::vector<std::size_t> starts = rule_starts(all);
  if (starts.size() == 1) return {{0, all.letters.size()}};
  std::vector<Extent> extents;
  for (std::size_t at = 0; at < all.letters.size(); ++at) {
    const bool starts_rule = std::ranges::binary_search(starts, at);
    if (starts_rule && all.letters[at] == U';') {
      throw InputError(all.place_of(at) + ": where ';' is a letter, put commas between the rules");
    }
    // A line that is no rule gets an extent too, so that it is refused and not added to an image.
    if (starts_rule || (all.begins_line(at) && all.letters[at] != U';')) extents.push_back({at, 0});
    if (all.letters[at] != U';') extents.back().end = at + 1;
  }
  return extents;
}

/// Where an image seems to run on into another rule: the last gap before an arrow.
std::optional<std::size_t> start_of_second_rule(const Characters& all, Extent image) {
  std::optional<std::size_t> gap;
  for (std::size_t at = image.begin + 1; at < image.end; ++at) {
    if (gap && !leading_arrow(all.between(at, image.end)).empty()) return gap;
    if (all.is_set_apart(at)) gap = at;
  }
  return std::nullopt;
}

/// Where an image seems to run on into the text that it was copied from: a comment, the word "and",
/// or the mark that ends the sentence.
std::optional<std::size_t> start_of_prose(const Characters& all, Extent image) {
  for (std::size_t at = image.begin + 1; at < image.end; ++at) {
    const std::u32string_view rest = all.between(at, image.end);
    if (all.is_set_apart(at) && (rest.starts_with(U'#') || rest == U"and")) return at;
    const bool ends_text = at + 1 == all.letters.size();
    if (ends_text && (rest == U"." || rest == U";") && all.letters.find(rest) == at) return at;
  }
  return std::nullopt;
}

word::Rule read_rule(const Characters& all, Extent extent, const Warn& warn) {
  const std::u32string_view text = all.between(extent.begin, extent.end);
  const std::size_t arrow = leading_arrow(text.substr(1)).size();
  if (arrow == 0) {
    const bool after_comma = extent.begin > 0 && all.letters[extent.begin - 1] == U',';
    throw InputError(
        fmt::format("{}: {} is not a rule; write one letter, then =, -> or :, then its image{}, as "
                    "in 0=01,1=10",
                    all.place_of(extent.begin), word::quoted(text),
                    after_comma ? " with no commas inside" : ""));
  }
  const Extent image{extent.begin + 1 + arrow, extent.end};
  word::Rule rule{text[0], word::Word(all.between(image.begin, image.end))};
  if (!warn) return rule;
  const auto warn_of = [&](std::size_t at, std::string_view reading, std::string_view advice) {
    warn(fmt::format("{}: {}, so the image of {} is {}; {}", all.place_of(at), reading,
                     word::quoted(rule.letter), word::quoted(rule.image), advice));
  };
  if (const auto second = start_of_second_rule(all, image)) {
    warn_of(*second, "this is not read as a new rule",
            "to end a rule here, put commas between all the rules");
  } else if (const auto prose = start_of_prose(all, image)) {
    warn_of(*prose, "every character is read as a letter",
            fmt::format("leave out {} if it is no part of the rule",
                        word::quoted(all.between(*prose, image.end))));
  }
  return rule;
}

/// `#=ab` is a rule for the letter `#`, but `#====` only underlines a comment.
bool is_comment_line(std::string_view line) {
  if (!trim(line).starts_with('#')) return false;
  const word::Word rest = Characters(line, "").letters.substr(1);
  return leading_arrow(rest).empty() || rest.starts_with(U"==");
}

}  // namespace

std::vector<word::Rule> parse_rules(std::string_view text, std::string_view source,
                                    const Warn& warn) {
  const Characters all(text, source);
  std::vector<word::Rule> rules;
  for (const Extent extent : rule_extents(all)) rules.push_back(read_rule(all, extent, warn));
  if (rules.empty()) {
    throw InputError(fmt::format("{} holds no rule; write rules like 0=01,1=10", source));
  }
  const auto begins_with_arrow_head = [](const word::Rule& rule) {
    return rule.image.starts_with(U'>');
  };
  if (warn && text.find("=>") != std::string_view::npos &&
      std::ranges::all_of(rules, begins_with_arrow_head)) {
    warn(fmt::format("{}: => is no separator, so each image begins with the letter '>'", source));
  }
  return rules;
}

std::string rules_file_text(std::string bytes, const std::string& name) {
  if (bytes.size() > kMaxRulesFileBytes) {
    throw LimitError(fmt::format("{} is past the limit of {} MiB for a file of rules", quote(name),
                                 kMaxRulesFileBytes >> 20));
  }
  try {
    bytes = decode(std::move(bytes));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end mark of DOS programs.
  std::string text;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    text.append(is_comment_line(line) ? " " : line).append(rest.substr(line.size(), 1));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return text;
}

word::Word parse_word(std::string_view text, std::string_view source) {
  Characters all(text, source);
  if (const std::size_t comma = all.letters.find(U','); comma != word::Word::npos) {
    throw InputError(all.place_of(comma) + ": a comma is no letter; write the letters together");
  }
  return std::move(all.letters);
}

word::Letter parse_letter(std::string_view text, std::string_view source) {
  const word::Word letters = parse_word(text, source);
  if (letters.size() != 1) {
    throw InputError(fmt::format("{} takes one letter, not {}", source, quote(text)));
  }
  return letters[0];
}

word::System read_system(const SystemOptions& given, const std::string& dashes, const Warn& warn) {
  word::System system;
  if (given.rules) {
    system.rules = parse_rules(*given.rules, given.rules_file.value_or(dashes + "rules"), warn);
  } else {
    system = word::preset(given.preset.value_or("thue-morse"));
  }
  if (given.start) system.start = parse_word(*given.start, dashes + "start");
  if (given.coding && !system.coding.empty()) {
    throw InputError(fmt::format("this preset has a coding of its own; for another, use {}rules {}",
                                 dashes, rules_text(system.rules)));
  }
  if (given.coding) system.coding = parse_rules(*given.coding, dashes + "coding", warn);
  return system;
}

word::Word rules_word(const std::vector<word::Rule>& rules) {
  word::Word text;
  for (const word::Rule& rule : rules) {
    if (!text.empty()) text += U',';
    text.append({rule.letter, U'='}).append(rule.image);
  }
  return text;
}

std::string rules_text(const std::vector<word::Rule>& rules) {
  const std::string text = word::to_utf8(rules_word(rules));
  // Without a comma, a lone rule such as a=b;c=d would read back as two.
  return rules.size() == 1 && rule_starts(Characters(text, "")).size() > 1 ? text + "," : text;
}

std::string counts_text(const std::map<word::Letter, word::Number>& counts) {
  std::string text;
  for (const auto& [letter, count] : counts) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", word::to_utf8(letter), count.get_str());
  }
  return text;
}

}  // namespace quintet::notation
