#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "check/verdict.hpp"
#include "common/command/option.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

enum class Exit { answered = 0, fault_found = 1, bad_input = 2, limit_reached = 3 };

struct Example {
  std::string_view command;  ///< "quintet symbol 4 5".
  std::string_view result;   ///< What it prints, or empty.
};

class Arguments;

/// A saved `--json` result, or a part of one.
using Claim = nlohmann::json;

/// Hands one command's saved result to check/, and throws check::Fault if it is false. A missing
/// key or a wrong type (nlohmann's exceptions) and an `input` that is no instance (InputError)
/// count as faults too; IoError and LimitError do not.
using Verifier = check::Verdict(const Claim& result, const Control& control);

/// All that parsing, `--help`, the man page, shell completion and `verify` know about a command.
struct Command {
  std::string_view name;
  std::string_view summary;                  ///< One line, with no full stop.
  std::vector<std::string_view> usage;       ///< What follows the name: "GRID [OUT]".
  std::vector<std::string_view> keywords{};  ///< The fixed words that its first operand can be.
  std::string description;                   ///< Each paragraph is one line, which help wraps.
  std::vector<Option> options;               ///< Its own. `solver` adds the shared ones.
  std::vector<Example> examples;
  bool solver = true;    ///< Takes --json, --stats, --batch and --overwrite.
  bool explains = true;  ///< As a solver, it also takes --explain and --picture.
  /// It polls `Control::cancelled`, so Ctrl-C asks it to stop instead of ending the process.
  bool stops_cleanly = false;
  /// Its exit code 0 vouches for something, so a closed pipe may not end it quietly.
  bool gives_verdict = false;
  Exit (*run)(const Arguments&) = nullptr;
  Verifier* verify = nullptr;  ///< Null if it gives no results to save.

  /// Its own options, then the shared ones.
  [[nodiscard]] std::vector<Option> all_options() const;
};

/// A line of a problem's list of commands. Only the command that runs is described, which keeps
/// the start quick.
struct CommandEntry {
  std::string_view name;
  Command (*describe)();
};

}  // namespace quintet::cli
