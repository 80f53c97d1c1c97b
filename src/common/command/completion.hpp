#pragma once

#include <string>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);

}  // namespace quintet::cli
