#include "teach/judge/growth_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text/text.hpp"

namespace quintet::cli::judge {
namespace {

constexpr double kYearSeconds = 365.25 * 24 * 3600;
constexpr double kLongestNamedSeconds = 1e6 * kYearSeconds;

std::string_view model_name(const Trend& trend) {
  constexpr std::array<std::string_view, 3> kNames{"constant", "polynomial", "exponential"};
  return kNames.at(static_cast<std::size_t>(trend.model));
}

std::string law_text(const Trend& trend, const check::Scale& scale) {
  if (trend.model == Trend::Model::constant) return "hardly changes with n";
  if (trend.model == Trend::Model::polynomial) {
    const long power = std::max(std::lround(trend.rate), 1L);
    return fmt::format("grows like n{}", power > 1 ? fmt::format("^{}", power) : "");
  }
  if (std::abs(trend.rate - 2) < 0.3) return fmt::format("doubles with each {}", scale.step);
  return fmt::format("grows {:.{}f} times with each {}", trend.rate, trend.rate < 3 ? 1 : 0,
                     scale.step);
}

/// One more `#` for each doubling of the time.
std::string timing_bar(double seconds, double shortest) {
  return std::string(1 + std::lround(std::log2(seconds / shortest)), '#');
}

}  // namespace

std::string duration_text(double seconds) {
  struct Unit {
    double seconds;
    std::string_view name;
    double first_count;  // A smaller count is given in the unit before.
  };
  constexpr std::array<Unit, 7> kUnits{{{1e-6, "µs", 0},
                                        {1e-3, "ms", 1},
                                        {1, "s", 1},
                                        {60, "minutes", 2},
                                        {3600, "hours", 2},
                                        {86400, "days", 2},
                                        {kYearSeconds, "years", 2}}};
  Unit unit = kUnits.front();
  for (const Unit& larger : kUnits) {
    if (seconds >= larger.first_count * larger.seconds) unit = larger;
  }
  const double count = seconds / unit.seconds;
  if (count < 9.95 && unit.seconds <= 1) return fmt::format("{:.1f} {}", count, unit.name);
  return fmt::format("{} {}", notation::with_commas(std::llround(count)), unit.name);
}

std::string growth_meaning(const Growth& growth, const check::Scale& scale) {
  if (!growth.trend) return "there are too few timings to tell how it grows";
  const int largest = scale.sizes.back();
  const Timing& last = growth.timings.back();
  const double seconds = last.n == largest && !last.was_stopped
                             ? last.seconds
                             : std::max(last.seconds, growth.trend->seconds_at(largest));
  return fmt::format("{}: {} at n = {}", law_text(*growth.trend, scale),
                     seconds > kLongestNamedSeconds ? "more than a million years"
                                                    : "about " + duration_text(seconds),
                     notation::with_commas(largest));
}

std::string growth_text(const Growth& growth, const check::Scale& scale) {
  std::string text =
      fmt::format("The time of one case, where n is {}. Each # is a doubling.\n", scale.meaning);
  for (const Timing& timing : growth.timings) {
    const double shortest = std::ranges::min(growth.timings, {}, &Timing::seconds).seconds;
    text += fmt::format("  n = {:<7}{:>10}  {}\n", notation::with_commas(timing.n),
                        (timing.was_stopped ? "over " : "") + duration_text(timing.seconds),
                        timing_bar(timing.seconds, shortest));
  }
  if (!growth.setback.empty()) {
    text += fmt::format("  n = {:<7}it {}\n",
                        notation::with_commas(scale.sizes[growth.timings.size()]), growth.setback);
  }
  const std::string subject =
      growth.trend ? fmt::format("{}; the time ", model_name(*growth.trend)) : "";
  return fmt::format("{}{}{}\n", text, subject, growth_meaning(growth, scale));
}

Json growth_json(const Growth& growth, const check::Scale& scale) {
  const auto point = [](const Timing& timing) {
    return Json::object(
        {{"n", timing.n}, {"seconds", timing.seconds}, {"stopped", timing.was_stopped}});
  };
  return Json::object({{"points", Json::array_of(growth.timings, point)},
                       {"model", growth.trend ? Json(model_name(*growth.trend)) : Json()},
                       {"meaning", growth_meaning(growth, scale)}});
}

}  // namespace quintet::cli::judge
