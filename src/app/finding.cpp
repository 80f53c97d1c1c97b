#include "app/finding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/commands.hpp"
#include "common/command/claim.hpp"
#include "common/command/failure.hpp"
#include "common/command/solver.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

constexpr std::size_t kDeepestClaim = 32;

/// Refuses runaway nesting before the parser allocates a value for each bracket.
void require_shallow_json(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++i;
    } else if (c == ']' || c == '}') {
      depth -= depth > 0;
    } else if ((c == '[' || c == '{') && ++depth > kDeepestClaim) {
      throw InputError(fmt::format("character {}: no result nests {} deep", i + 1, depth));
    }
  }
}

Claim parse_claim(const std::string& text) {
  require_shallow_json(text);
  Claim result;
  try {
    result = Claim::parse(text);
  } catch (const Claim::parse_error& error) {
    throw InputError(fmt::format(
        "character {}: this is not JSON, or is cut short; save results with --json", error.byte));
  } catch (const Claim::out_of_range&) {
    throw InputError("a number here is too large for JSON");
  }
  if (!result.is_object() || !result.contains("command") || !result["command"].is_string()) {
    throw InputError("this is not a result of quintet: it has no \"command\"");
  }
  if (result.contains("format") && result["format"] != kResultFormat) {
    throw InputError(fmt::format("this release reads only results of format {}", kResultFormat));
  }
  return result;
}

check::Verdict check_claim(const Claim& result, const Control& control) {
  const auto& name = result["command"].get_ref<const std::string&>();
  const std::optional<Command> command = find_command(name);
  if (!command || command->verify == nullptr) {
    throw InputError(fmt::format("{} is no command that gives results", notation::quote(name)));
  }
  try {
    return command->verify(result, control);
  } catch (const Claim::exception& error) {
    const std::string_view detail = error.what();  // After a tag in brackets.
    throw check::Fault(
        fmt::format("the result is incomplete: {}", detail.substr(detail.find("] ") + 2)));
  } catch (const InputError& error) {
    throw check::Fault(fmt::format("the result is malformed: {}", error.what()));
  }
}

}  // namespace

Finding examine_result(const std::string& text, const Control& control) {
  std::string command;
  try {
    const Claim result = parse_claim(text);
    command = result["command"];
    if (result.contains("error") && !result.contains("input")) {
      return {"skipped", Exit::answered, command, "the line records an error, and claims nothing"};
    }
    return {"ok", Exit::answered, command, "", check_claim(result, control)};
  } catch (const check::Fault& fault) {
    return {"fault", Exit::fault_found, command, fault.what()};
  } catch (...) {
    const Failure failure = failure_of(std::current_exception());
    return {"error", failure.exit, command, failure.message};
  }
}

}  // namespace quintet::cli
