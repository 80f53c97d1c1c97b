#include "teach/judge/trend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace quintet::cli::judge {
namespace {

using Model = Trend::Model;

constexpr std::size_t kFewestTimings = 3;
/// Noise alone can make one timing a few times another, so growth must exceed these ratios.
constexpr double kLeastPolynomialRise = 3;
constexpr double kLeastExponentialRise = 30;

/// The rates to try, each a hundredth above the last. Over a short range, a base near 1 looks like
/// any polynomial, and a high power like any exponential.
struct Family {
  Model model;
  double lowest_rate;
  double highest_rate;
};
constexpr Family kPolynomials{Model::polynomial, 0.5, 5.5};
constexpr Family kExponentials{Model::exponential, 1.15, 1000};
constexpr double kRateStep = 1.01;

/// Noise and a runtime's warming up only add time, and a larger case is no easier. So no timing is
/// taken to be longer than a later one.
std::vector<Timing> without_spikes(std::span<const Timing> timings) {
  std::vector<Timing> lowered(timings.begin(), timings.end());
  for (std::size_t i = lowered.size() - 1; i > 0; --i) {
    lowered[i - 1].seconds = std::min(lowered[i - 1].seconds, lowered[i].seconds);
  }
  return lowered;
}

/// The sum of the squared errors of the logarithms, so that short times count as much as long ones.
double misfit(const Trend& trend, std::span<const Timing> timings) {
  double sum = 0;
  for (const Timing& timing : timings) {
    const double error = std::log(trend.seconds_at(timing.n) / timing.seconds);
    if (error < 0 || !timing.was_stopped) sum += error * error;
  }
  return sum;
}

Trend best_of(const Family& family, std::span<const Timing> timings) {
  Trend best;
  double least_misfit = std::numeric_limits<double>::infinity();
  for (int step = 0;; ++step) {
    const double rate = family.lowest_rate * std::pow(kRateStep, step);
    if (rate > family.highest_rate) break;
    const Trend shape{family.model, 0, 1, rate};
    // The overhead is tried as a part of some timing, and the curve is led through a late one.
    for (const Timing& floor : timings) {
      for (const double share : {0.0, 0.5, 0.75, 0.95}) {
        for (const Timing& late : timings.last(kFewestTimings)) {
          const double overhead = share * floor.seconds;
          if (late.seconds <= overhead) continue;
          const double factor = (late.seconds - overhead) / shape.seconds_at(late.n);
          const Trend trend{family.model, overhead, factor, rate};
          if (const double error = misfit(trend, timings); error < least_misfit) {
            least_misfit = error;
            best = trend;
          }
        }
      }
    }
  }
  return best;
}

}  // namespace

double Trend::seconds_at(int n) const {
  return overhead + factor * (model == Model::exponential ? std::pow(rate, n) : std::pow(n, rate));
}

std::optional<Trend> fit_trend(std::span<const Timing> timings) {
  if (timings.size() < kFewestTimings) return std::nullopt;
  const std::vector<Timing> smooth = without_spikes(timings);
  const double rise = smooth.back().seconds / smooth.front().seconds;
  if (rise < kLeastPolynomialRise) return Trend{.overhead = smooth.back().seconds};

  const Trend polynomial = best_of(kPolynomials, smooth);
  if (rise < kLeastExponentialRise) return polynomial;
  const Trend exponential = best_of(kExponentials, smooth);
  return misfit(exponential, smooth) < misfit(polynomial, smooth) ? exponential : polynomial;
}

}  // namespace quintet::cli::judge
