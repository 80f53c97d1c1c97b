#include "common/text/durations.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text/numbers.hpp"
#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

struct TimeUnit {
  double seconds;
  std::array<std::string_view, 5> names;
};

constexpr std::array kTimeUnits{
    TimeUnit{1e-3, {"ms"}},
    TimeUnit{1, {"s", "sec", "secs", "second", "seconds"}},
    TimeUnit{60, {"m", "min", "mins", "minute", "minutes"}},
    TimeUnit{3600, {"h", "hr", "hrs", "hour", "hours"}},
    TimeUnit{86400, {"d", "day", "days"}},
};

std::optional<double> seconds_in(std::string_view name) {
  const auto is_name = [&](auto known) {
    return !name.empty() && equal_ignoring_case(known, name);
  };
  for (const TimeUnit& unit : kTimeUnits) {
    if (std::ranges::any_of(unit.names, is_name)) return unit.seconds;
  }
  return std::nullopt;
}

/// Removes and returns the leading characters that are letters, or that are not.
std::string_view take_run(std::string_view& text, bool of_letters) {
  const std::string_view run(text.begin(), std::ranges::find(text, !of_letters, is_letter));
  text.remove_prefix(run.size());
  return trim(run);
}

}  // namespace

std::optional<double> parse_duration(std::string_view text) {
  text = trim(text);
  std::optional<double> total = parse_real(text);
  if (total) text = {};
  while (!text.empty()) {
    const std::optional<double> count = parse_real(take_run(text, false));
    const std::optional<double> unit = seconds_in(take_run(text, true));
    if (!count || !unit || *count < 0) return std::nullopt;
    total = total.value_or(0) + *count * *unit;
  }
  return total && std::isfinite(*total) && *total >= 0 ? total : std::nullopt;
}

}  // namespace quintet::notation
