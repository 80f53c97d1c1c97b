#pragma once

#include "common/command/command.hpp"

namespace quintet::cli {

Verifier verify_split;

}  // namespace quintet::cli
