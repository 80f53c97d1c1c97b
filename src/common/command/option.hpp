#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quintet::cli {

/// An option of a command. One with neither `value` nor `choices` is a flag.
struct Option {
  std::string_view name;     ///< "--neighbors".
  std::string_view value{};  ///< What help calls a value that the user makes up, such as "FILE".
  std::string help{};
  /// The words that it takes. Without a `value`, it takes no others.
  std::vector<std::string_view> choices{};
  std::string default_value{};
  std::vector<std::string_view> aliases{};  ///< "--neighbours", or "-q".
  bool repeats = false;
  /// Says which of the words that follow `--from A` are values too. None follows `--from=A`.
  bool (*is_further_value)(std::string_view word) = nullptr;

  [[nodiscard]] bool is_flag() const { return value.empty() && choices.empty(); }
  /// What it takes, as help shows it: "FILE", "4|8" or "last|first|BOARD".
  [[nodiscard]] std::string value_label() const;
  /// Its help, followed by its default and aliases.
  [[nodiscard]] std::string full_help() const;
};

}  // namespace quintet::cli
