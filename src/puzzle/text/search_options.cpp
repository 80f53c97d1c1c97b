#include "puzzle/text/search_options.hpp"

#include <fmt/format.h>

#include <string_view>

namespace quintet::notation {

std::string slide_options_fault(const SlideOptionsGiven& given, bool as_flags) {
  const auto fault = [&](std::string_view one, std::string_view rule, std::string_view other) {
    return fmt::format("{0}{1} {2} {0}{3}", as_flags ? "--" : "", one, rule, other);
  };
  const auto clash = [&](std::string_view one, std::string_view other) {
    return fault(one, "cannot be used with", other);
  };
  if (given.moves && given.fast) return clash("moves", "fast");
  if (given.moves && given.effort) return clash("moves", "effort");
  if (given.moves && given.checkpoint) return clash("moves", "checkpoint");
  if (given.moves && given.time_limit)
    return clash("moves", as_flags ? "time-limit" : "time_limit");
  if (given.shorten && !given.moves) return fault("shorten", "needs", "moves");
  if (given.effort && !given.fast) return fault("effort", "needs", "fast");
  if (given.checkpoint && given.fast) return clash("checkpoint", "fast");
  return "";
}

}  // namespace quintet::notation
