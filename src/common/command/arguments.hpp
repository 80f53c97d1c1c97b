#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

/// The words after a command's name, checked against its options. Asking about an option that the
/// command does not have is a programming error, and throws std::logic_error.
class Arguments {
 public:
  /// Throws: InputError for an unknown or repeated option, or a value outside its choices.
  Arguments(const Command& command, std::vector<std::string> words);

  [[nodiscard]] const Command& command() const { return *command_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// How many of the last operands came after `--`.
  [[nodiscard]] std::size_t operands_after_dashes() const { return operands_after_dashes_; }

  /// Whether the user gave it.
  [[nodiscard]] bool has(std::string_view option) const { return !values(option).empty(); }
  /// The values that the user gave, in order.
  [[nodiscard]] const std::vector<std::string>& values(std::string_view option) const;
  /// The given value, or else the option's default.
  [[nodiscard]] std::optional<std::string> value(std::string_view option) const;

  /// Throws: InputError unless the value is a number from `low` to `high`.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view option, std::int64_t low,
                                                    std::int64_t high = INT64_MAX) const;
  /// Throws: InputError unless the value is a finite number, `low` or more.
  [[nodiscard]] std::optional<double> real(std::string_view option, double low) const;
  /// Throws: InputError unless the value is a duration, such as `90`, `10m` or `2h`.
  [[nodiscard]] std::optional<double> seconds(std::string_view option) const;

  /// Throws: InputError if both options are given.
  void forbid_together(std::string_view one, std::string_view other) const;

  /// Throws InputError with `message` and a pointer to the command's help.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  [[nodiscard]] std::size_t index_of(std::string_view option) const;
  /// Records the use of `option` with which `read` ends, and takes its further values off the back
  /// of `unread`.
  void accept(const Option& option, const std::string& value, std::span<const std::string> read,
              std::vector<std::string>& unread);
  void parse_options(const std::vector<std::string>& words);
  [[noreturn]] void fail_for_value(const Option& option) const;

  const Command* command_;
  std::vector<Option> options_;
  std::vector<std::vector<std::string>> values_;  ///< One list for each of `options_`.
  std::vector<std::string> operands_;
  std::size_t operands_after_dashes_ = 0;
};

/// "; did you mean 'swim'?" if one of `known` is a slip of the finger from `word`; else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace quintet::cli
