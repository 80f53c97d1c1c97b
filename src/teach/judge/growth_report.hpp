#pragma once

#include <string>

#include "common/command/json.hpp"
#include "teach/judge/growth.hpp"

namespace quintet::cli::judge {

/// To two or three digits, in the unit that suits it: "12 ms", "9 minutes".
std::string duration_text(double seconds);

/// "doubles with each row: about 9 minutes at n = 30".
std::string growth_meaning(const Growth& growth, const check::Scale& scale);

/// A table of the timings with a bar for each, and then their meaning.
std::string growth_text(const Growth& growth, const check::Scale& scale);

Json growth_json(const Growth& growth, const check::Scale& scale);

}  // namespace quintet::cli::judge
