#pragma once

#include <string>

#include "common/command/json.hpp"
#include "teach/judge/judgement.hpp"

namespace quintet::cli::judge {

/// The verdict on a line of its own, and then any failure.
std::string text_report(const Judgement& judgement, const check::Problem& problem);

Json json_report(const Judgement& judgement, const check::Problem& problem, Json::Members input);

}  // namespace quintet::cli::judge
