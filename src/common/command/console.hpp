#pragma once

#include <string>
#include <string_view>

#include "common/command/arguments.hpp"
#include "common/text/encoding.hpp"
#include "quintet/control.hpp"

// Standard error: messages and progress. Safe to call from any thread.

namespace quintet::cli {

using notation::printable;

/// Prints one line, in place of any progress line.
void print_message(std::string_view line);

void print_warning(std::string_view message);
void print_error(std::string_view message);

/// Erases the progress line, if one is drawn.
void clear_progress();

/// The `Control` that --threads, --quiet and Ctrl-C steer.
Control make_control(const Arguments& arguments);

}  // namespace quintet::cli
