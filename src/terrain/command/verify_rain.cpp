// Verifies rain: plain code follows it drop by drop.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/text/text.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/saved_runoff.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::cli {
namespace {

/// The rain on each cell, on the scale of the stored heights.
std::vector<long double> saved_rain(const SavedRunoff& run) {
  const Claim& given = run.input.at("rain");
  const long double metres_per_step = run.scale() * run.ground.height_unit;
  std::vector<long double> rain(run.saved.plain().heights.size());
  if (given.is_string()) {
    std::ranges::fill(rain, study::read_depth(given.get<std::string>()) / metres_per_step);
    return rain;
  }
  const SavedGrid file(given, run.control);
  if (file.grid().shape() != run.saved.grid().shape())
    throw check::Fault("the rain has another shape than the grid");
  const double unit =
      study::metres_in_height_unit(run.input.at("rain_unit").get<std::string>()).value_or(1);
  for (std::size_t cell = 0; cell < rain.size(); ++cell) {
    const long double depth =
        file.stored(file.plain().heights[cell]) * file.units().scale + file.units().offset;
    if (depth > 0) rain[cell] = depth * unit / metres_per_step;
  }
  return rain;
}

}  // namespace

check::Verdict verify_rain(const Claim& result, const Control& control) {
  const SavedRunoff run(result, control);
  const check::PlainRain plain = rain_drop_by_drop(run.catchment, saved_rain(run));
  long double held = 0;
  for (std::size_t cell = 0; cell < plain.depths.size(); ++cell)
    held += plain.depths[cell] * run.catchment.area_of(cell);
  const long double unit = run.scale() * run.ground.height_unit;
  for (const auto& [name, right, size] :
       {std::tuple{"fallen", plain.fallen, plain.fallen}, std::tuple{"held", held, held},
        std::tuple{"lost", plain.lost, plain.fallen}}) {
    if (is_claimed(result.at(name), right * unit, kSumMargin * size * unit)) continue;
    throw check::Fault(
        fmt::format("the volume {} should be {}", name, static_cast<double>(right * unit)));
  }
  check::Verdict verdict{{"following the rain drop by drop gives the same volumes"}};
  if (result.at("answer").is_null()) return verdict;
  const std::vector<long double> depths = run.cells_of(result["answer"]);
  // A cell at the shore may be just wet in one sum and just dry in the other.
  const long double shore = kSumMargin * std::ranges::max(plain.depths) * run.scale();
  for (std::size_t cell = 0; cell < depths.size(); ++cell) {
    const long double right = plain.depths[cell] * run.scale();
    const bool is_dry = std::isnan(depths[cell]);
    if ((is_dry || depths[cell] > 0) &&
        std::abs((is_dry ? 0 : depths[cell]) - right) <= kDepthMargin * right + shore)
      continue;
    throw check::Fault(
        fmt::format("{} should be {}", run.cell_text(cell),
                    right > 0 ? notation::level_text(static_cast<double>(right)) : "dry"));
  }
  verdict.checked.push_back(
      fmt::format("it gives the same depth in {}", notation::counted(depths.size(), "cell")));
  return verdict;
}

}  // namespace quintet::cli
