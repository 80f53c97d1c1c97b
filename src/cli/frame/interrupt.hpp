#pragma once

namespace quintet::cli {

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask the program to stop, so that it can clean up.
/// Asking again more than a second later ends it at once.
void catch_interrupts();

/// The signal that asked the program to stop, or 0.
int interrupting_signal();

}  // namespace quintet::cli
