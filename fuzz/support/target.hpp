#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "quintet/error.hpp"

namespace quintet::fuzz {

/// Each target defines this. It may throw a quintet::Error; anything else is a finding.
void try_input(const std::string& bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// Runs a part whose refusal should not keep the input from the other parts.
template <class Part>
void attempt(const Part& part) {
  try {
    part();
  } catch (const Error& error) {
    require(!std::string_view(error.what()).empty());
  }
}

/// What was accepted and printed must be accepted again, so here even an Error is a finding.
template <class Check>
void require_round_trip(const Check& check) {
  try {
    require(check());
  } catch (const Error&) {
    std::abort();
  }
}

inline void ignore_warning(std::string_view /*message*/) {}

}  // namespace quintet::fuzz
