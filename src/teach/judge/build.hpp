#pragma once

// Turns a pasted solution into a program.

#include <cstdint>
#include <optional>
#include <string>

#include "check/contest/problem.hpp"
#include "quintet/control.hpp"
#include "teach/judge/child.hpp"
#include "teach/judge/source.hpp"
#include "teach/judge/workspace.hpp"

namespace quintet::cli::judge {

struct Build {
  std::optional<Launch> program;  ///< Nothing after a compile error.
  std::string messages{};
};

/// The program lives in `workspace`, and its stack and heap suit `memory_limit`.
/// Throws: IoError if the compiler or interpreter is missing or broken; Cancelled.
Build build_solution(const Source& source, const check::Problem& problem,
                     std::uint64_t memory_limit, const Workspace& workspace,
                     const Control& control);

/// A tool's or a program's `messages`, with the user's own file in place of the workspace's copy.
std::string as_the_user_knows_it(std::string messages, const Source& source,
                                 const Workspace& workspace);

}  // namespace quintet::cli::judge
