#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace quintet::bench {

using ProcessCost = test::Finished;

/// The path of the `quintet` command that was built with this benchmark.
std::string command_path();

/// A place for a large file: beside this program, since a temporary folder may be held in memory.
std::filesystem::path scratch_path(const std::string& name);

/// Runs a program to its end with standard output discarded. Throws unless it exits with 0.
ProcessCost run_process(const std::vector<std::string>& arguments);

}  // namespace quintet::bench
