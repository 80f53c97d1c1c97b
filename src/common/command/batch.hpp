#pragma once

#include "common/command/printer.hpp"
#include "common/command/solver.hpp"

namespace quintet::cli {

/// Answers each line of the file that --batch names, in order and as the lines arrive.
void run_batch(const Arguments& arguments, Solver& solver, const Request& request,
               Printer& printer);

}  // namespace quintet::cli
