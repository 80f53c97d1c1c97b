#pragma once

#include "common/command/arguments.hpp"

namespace quintet::cli {

/// Runs `slide --moves`, which plays or shortens a player's own moves.
Exit run_slide_moves(const Arguments& arguments);

}  // namespace quintet::cli
