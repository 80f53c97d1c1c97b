#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quintet::cli {

enum class Exit { answered = 0, fault_found = 1, bad_input = 2, limit_reached = 3 };

struct Option {
  std::string_view name;   ///< "--neighbors".
  std::string_view value;  ///< Empty for a flag; "FILE"; or choices such as "4|8", default first.
  std::string help;
  /// Set for an option that may be repeated. Words after its value that pass are further values.
  bool (*is_further_value)(std::string_view word) = nullptr;

  /// The alternatives that `value` spells out. A placeholder in capitals is not among them.
  [[nodiscard]] std::vector<std::string_view> choices() const;
};

struct Example {
  std::string_view command;  ///< "quintet symbol 4 5".
  std::string_view result;   ///< What it prints, or empty.
};

class Arguments;

/// All that parsing, `--help`, the man page and shell completion know about a command.
struct Command {
  std::string_view name;
  std::string_view summary;             ///< One line, with no full stop.
  std::vector<std::string_view> usage;  ///< What follows the name: "GRID [OUT]".
  std::string description;              ///< Paragraphs apart by "\n"; help wraps them.
  std::vector<Option> options;          ///< Its own. `solver` adds the shared ones.
  std::vector<Example> examples;
  bool solver = true;  ///< Takes --json, --stats, --batch, --explain, --picture and --overwrite.
  /// It polls `Control::cancelled`, so Ctrl-C asks it to stop instead of ending the process.
  bool stops_cleanly = false;
  /// Its exit code 0 vouches for something, so a closed pipe may not end it quietly.
  bool gives_verdict = false;
  Exit (*run)(const Arguments&) = nullptr;

  /// Its own options, then the shared ones.
  [[nodiscard]] std::vector<Option> all_options() const;
};

/// The words after a command's name, checked against its options.
class Arguments {
 public:
  /// Throws: InputError for an unknown or repeated option, or a value outside its choices.
  Arguments(const Command& command, std::vector<std::string> words);

  [[nodiscard]] const Command& command() const { return *command_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// How many of the last operands came after `--`.
  [[nodiscard]] std::size_t operands_after_dashes() const { return operands_after_dashes_; }

  [[nodiscard]] bool has(std::string_view option) const { return !values(option).empty(); }
  [[nodiscard]] std::vector<std::string> values(std::string_view option) const;
  [[nodiscard]] std::optional<std::string> value(std::string_view option) const;
  /// The given choice, or the option's first.
  [[nodiscard]] std::string choice(std::string_view option) const;

  /// Throws: InputError unless the value is a number from `low` to `high`.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view option, std::int64_t low,
                                                    std::int64_t high = INT64_MAX) const;
  /// Throws: InputError unless the value is a finite number, `low` or more.
  [[nodiscard]] std::optional<double> real(std::string_view option, double low) const;

  /// Throws: InputError if both options are given.
  void forbid_together(std::string_view one, std::string_view other) const;

  /// Throws InputError with `message` and a pointer to the command's help.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  void parse_options(const std::vector<Option>& options, std::vector<std::string> words);

  const Command* command_;
  std::vector<std::string> operands_;
  std::size_t operands_after_dashes_ = 0;
  std::vector<std::pair<std::string_view, std::string>> given_;
};

/// "; did you mean 'swim'?" if one of `known` is a slip of the finger from `word`; else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace quintet::cli
