#include "word/text/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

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

/// The characters that are not white space, each with its column.
struct Characters {
  word::Word letters;
  std::vector<std::size_t> columns;
};

Characters characters_of(std::string_view text, std::string_view source) {
  if (!is_utf8(text)) throw InputError(fmt::format("{}: {} is not UTF-8", source, quote(text)));
  Characters found;
  for (std::size_t column = 1; !text.empty(); ++column) {
    const char32_t character = take_character(text);
    if (is_white_space(character)) continue;
    found.letters += character;
    found.columns.push_back(column);
  }
  return found;
}

std::size_t separator_length(std::u32string_view text) {
  if (text.starts_with(U"->")) return 2;
  return text.starts_with(U'=') || text.starts_with(U':') || text.starts_with(U'→') ? 1 : 0;
}

/// Where `rule` has a space or semicolon, a letter and its own separator again; 0 for nowhere.
std::size_t second_rule_column(std::u32string_view rule, std::span<const std::size_t> columns,
                               std::u32string_view separator) {
  for (std::size_t at = 1 + separator.size(); at + 1 < rule.size(); ++at) {
    const bool set_apart = rule[at - 1] == U';' || columns[at] > columns[at - 1] + 1;
    if (set_apart && rule.substr(at + 1).starts_with(separator)) return columns[at];
  }
  return 0;
}

}  // namespace

std::vector<word::Rule> parse_rules(std::string_view text, std::string_view source,
                                    const Warn& warn) {
  const Characters all = characters_of(text, source);
  std::vector<word::Rule> rules;
  for (std::size_t begin = 0; begin < all.letters.size();) {
    const std::size_t end = std::min(all.letters.find(U',', begin), all.letters.size());
    const auto rule = std::u32string_view(all.letters).substr(begin, end - begin);
    const auto columns = std::span(all.columns).subspan(begin);
    begin = end + 1;
    if (rule.empty()) continue;
    const std::size_t separator = separator_length(rule.substr(1));
    if (separator == 0) {
      throw InputError(fmt::format(
          "{}, column {}: {} is not a rule; write one letter, then =, -> or :, then its image, as "
          "in 0=01,1=10",
          source, columns[0], word::quoted(rule)));
    }
    rules.push_back({rule[0], word::Word(rule.substr(1 + separator))});
    const std::size_t column = second_rule_column(rule, columns, rule.substr(1, separator));
    if (column > 0 && warn) {
      warn(fmt::format("{}, column {}: only a comma ends a rule, so the image of {} is {}", source,
                       column, word::quoted(rule[0]), word::quoted(rules.back().image)));
    }
  }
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

word::Word parse_word(std::string_view text, std::string_view source) {
  Characters all = characters_of(text, source);
  if (const std::size_t comma = all.letters.find(U','); comma != word::Word::npos) {
    throw InputError(fmt::format("{}, column {}: a comma is no letter; write the letters together",
                                 source, all.columns[comma]));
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
    system.rules = parse_rules(*given.rules, dashes + "rules", warn);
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
  return word::to_utf8(rules_word(rules));
}

std::string counts_text(const std::map<word::Letter, word::Number>& counts) {
  std::string text;
  for (const auto& [letter, count] : counts) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", word::to_utf8(letter), count.get_str());
  }
  return text;
}

}  // namespace quintet::notation
