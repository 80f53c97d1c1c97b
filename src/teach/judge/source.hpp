#pragma once

// Turns a pasted `class Solution` into a program.

#include <optional>
#include <string>

#include "check/contest/problem.hpp"
#include "quintet/control.hpp"
#include "teach/judge/child.hpp"
#include "teach/judge/workspace.hpp"

namespace quintet::cli::judge {

enum class Language { cpp, python };

/// By the file's extension.
std::optional<Language> language_of(const std::string& path);

struct Source {
  std::string path;
  Language language;
  std::string text;  ///< UTF-8.
};

struct Build {
  std::optional<Launch> program;  ///< Nothing after a compile error.
  std::string messages{};
};

/// The program lives in `workspace`.
/// Throws: IoError if the compiler or interpreter is missing or broken; Cancelled.
Build build_solution(const Source& source, const check::Problem& problem,
                     const Workspace& workspace, const Control& control);

}  // namespace quintet::cli::judge
