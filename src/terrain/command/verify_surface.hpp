#pragma once

#include "common/command/command.hpp"

namespace quintet::cli {

Verifier verify_flood;
Verifier verify_fill;

}  // namespace quintet::cli
