#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

/// quintet(1), in roff.
std::string man_page(const std::vector<Command>& commands, std::string_view version);

}  // namespace quintet::cli
