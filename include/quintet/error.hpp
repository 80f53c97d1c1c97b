#pragma once

#include <stdexcept>

namespace quintet {

/// The base of every exception that Quintet throws itself. The message names cause and place.
/// A function's `Throws:` line leaves out `std::bad_alloc`, and what a `Control`'s callbacks throw.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The input is not a valid instance of the problem.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A file could not be read or written.
class IoError : public Error {
 public:
  using Error::Error;
};

/// The input is valid, but past one of Quintet's limits of size, memory or time.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// `Control::cancelled` asked for the work to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace quintet
