#pragma once

#include <string>

#include "common/command/json.hpp"
#include "teach/judge/judgement.hpp"

namespace quintet::cli::judge {

/// Such as "wrong answer".
std::string_view verdict_name(const Judgement& judgement);

/// "passed 606 cases in 12 ms, using at most 9 MB".
std::string acceptance_note(const Judgement& judgement);

/// The verdict on a line of its own, and then any failure and growth. A failing input that is too
/// long to show is saved to a file. Throws: IoError.
std::string text_report(const Judgement& judgement, const check::Problem& problem);

Json json_report(const Judgement& judgement, const check::Problem& problem, Json::Members input);

}  // namespace quintet::cli::judge
