#include "terrain/text/drainage_explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kMostListedGauges = 20;
constexpr std::size_t kWidestArrowLine = 120;

/// One for each `terrain::Step`, and then one for a way's end.
constexpr std::array<std::string_view, 9> kStepArrows{"→", "↑", "←", "↓", "↗", "↖", "↙", "↘", "o"};

std::string drained_text(const Site& site, std::uint64_t cells, double area) {
  if (!site.in_metres) return counted(cells, "cell");
  return fmt::format("{} ({})", site.area_text(area), counted(cells, "cell"));
}

std::string drained_place_line(const Site& site, std::string_view role, const ShownGauge& gauge) {
  const std::string place = site.place_text(gauge.cell);
  return fmt::format("  {:<8} [{}, {}]  {}{}drains {}", role, gauge.cell.row, gauge.cell.column,
                     place, place.empty() ? "" : "  ", drained_text(site, gauge.cells, gauge.area));
}

std::string streams_sentence(const Site& site, const DrainageFacts& facts) {
  const std::string least = threshold_text(facts.threshold, site);
  if (facts.links_by_order.empty()) {
    return fmt::format("No cell drains {}, so none is a stream.\n", least);
  }
  std::vector<std::string> counts{counted(facts.links_by_order[0], "link") + " of order 1"};
  for (std::size_t i = 1; i < facts.links_by_order.size(); ++i) {
    counts.push_back(fmt::format(
        "{} of order {}", rounded_text(static_cast<double>(facts.links_by_order[i]), 15), i + 1));
  }
  return fmt::format("Streams drain at least {}:{}{}.\n", least, counts.size() > 2 ? "\n  " : " ",
                     fmt::join(counts, ", "));
}

std::string arrow_grid(const WaterScene& scene, const DrainageFacts& facts) {
  const Overview& overview = scene.overview;
  const auto height_at = [&](std::size_t cell) {
    return facts.had_directions ? std::string() : overview.labels()[cell].ground;
  };
  std::size_t width = 0;
  for (std::size_t cell = 0; cell < scene.directions.size(); ++cell) {
    width = std::max(width, height_at(cell).size() + 2);
  }
  const std::size_t columns = overview.shape().columns;
  if (width == 0 || (width + 1) * columns > kWidestArrowLine) return "";
  std::string text = "\n";
  for (std::size_t cell = 0; cell < scene.directions.size(); ++cell) {
    const std::uint8_t code = scene.directions[cell];
    text +=
        fmt::format("{:>{}}{}{}", height_at(cell), width,
                    code == terrain::kFlowNoData ? "." : kStepArrows[terrain::kStepOfCode[code]],
                    (cell + 1) % columns == 0 ? "\n" : "");
  }
  const bool has_holes = std::ranges::count(scene.directions, terrain::kFlowNoData) > 0;
  return text + "\n  o water leaves or ends" + (has_holes ? "   . no data\n" : "\n");
}

}  // namespace

std::string threshold_text(study::Extent threshold, const Site& site) {
  const auto [amount, in_cells] = threshold;
  if (!in_cells) return site.area_text(amount);
  return rounded_text(amount, 15) + (amount == 1 ? " cell" : " cells");
}

std::string explain_drainage(const WaterScene& scene, const DrainageFacts& facts) {
  const Site& site = scene.overview.site();
  std::string text =
      facts.had_directions
          ? "Each cell drains in the direction that it was given, and no way runs in a loop.\n"
          : "With every hollow full, each cell drains to its steepest lower neighbour. "
            "A cell with\nnone follows the low ground under the water to where that spills.\n";
  text += streams_sentence(site, facts);
  const auto& [outlet, cells, area] = facts.largest_outlet;
  text += drained_place_line(site, "outlet", {outlet, cells, area}) + ", the most of any\n";
  for (std::size_t i = 0; i < std::min(scene.gauges.size(), kMostListedGauges); ++i) {
    text += drained_place_line(site, fmt::format("gauge {}", i + 1), scene.gauges[i]);
    const terrain::Cell given = facts.points[i];
    if (given != scene.gauges[i].cell) {
      text += fmt::format(", moved from [{}, {}]", given.row, given.column);
    }
    text += '\n';
  }
  if (scene.gauges.size() > kMostListedGauges) {
    text += fmt::format("  and {}, which --json lists\n",
                        counted(scene.gauges.size() - kMostListedGauges, "more gauge"));
  }
  return text + arrow_grid(scene, facts);
}

}  // namespace quintet::notation
