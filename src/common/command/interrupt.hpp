#pragma once

namespace quintet::cli {

/// Dies of the signal. A shell stops its loop or script only then, not for an exit code of 130.
void end_by_signal(int number);

/// From now on Ctrl-C ends the program at once, with a message.
void announce_interrupts();

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask the program to stop, so that it can clean up.
/// Asking again more than a second later ends it at once.
void catch_interrupts();

/// The signal that asked the program to stop, or 0.
int interrupting_signal();

}  // namespace quintet::cli
