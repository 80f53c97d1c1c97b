#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/text.hpp"
#include "quintet/word.hpp"

// Any character may be a letter, curly quotes and dashes too, so these read UTF-8 just as it is and
// not as a Text. `source` names the text in messages, such as "--rules". Each throws InputError.

namespace quintet::notation {

inline constexpr std::size_t kMaxRulesFileBytes = 16 << 20;

/// Rules such as `0=01,1=10`. In a text with no comma, line ends, semicolons and spaces may
/// separate them too. `warn` hears of an image that seems to run on into a rule or a sentence.
std::vector<word::Rule> parse_rules(std::string_view text, std::string_view source,
                                    const Warn& warn = {});

/// The text of a file of rules, decoded and with its `#` comment lines blanked.
/// Throws: also LimitError past `kMaxRulesFileBytes`.
std::string rules_file_text(std::string bytes, const std::string& name);

word::Word parse_word(std::string_view text, std::string_view source);

word::Letter parse_letter(std::string_view text, std::string_view source);

struct SystemOptions {
  std::optional<std::string> preset, rules, start, coding;
  std::optional<std::string> rules_file{};  ///< The file that `rules` came from, for messages.
};

/// The system that the options describe, which is Thue-Morse by default. Messages put `dashes`
/// before an option's name.
word::System read_system(const SystemOptions& given, const std::string& dashes, const Warn& warn);

/// "0=01,1=10".
word::Word rules_word(const std::vector<word::Rule>& rules);

/// The same as UTF-8, which `parse_rules` reads back as the same rules.
std::string rules_text(const std::vector<word::Rule>& rules);

/// "0=3 1=2".
std::string counts_text(const std::map<word::Letter, word::Number>& counts);

}  // namespace quintet::notation
