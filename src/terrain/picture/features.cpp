#include "terrain/picture/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

using notation::WaterScene;
using notation::with_commas;

/// More would not fit in a page beside the largest sample.
constexpr std::size_t kMostFigures = 2000;

std::string bracketed(terrain::Cell cell) { return fmt::format("[{}, {}]", cell.row, cell.column); }

void number_as_labelled(Features& features, const WaterScene& scene) {
  for (const std::uint32_t label : scene.overlay.regions()) {
    features.numbers.push_back(
        static_cast<std::uint16_t>(std::min<std::uint32_t>(label, UINT16_MAX)));
  }
}

void list_gauges(Features& features, const WaterScene& scene) {
  number_as_labelled(features, scene);
  for (std::size_t i = 0; i < std::min(scene.gauges.size(), kMostFigures); ++i) {
    const auto& [cell, cells, area] = scene.gauges[i];
    features.figures.push_back({{"gauge", std::to_string(i + 1)},
                                {"at", bracketed(cell)},
                                {"cells drained", with_commas(cells)},
                                {"area drained", scene.overview.site().area_text(area)}});
  }
}

void list_hollows(Features& features, const WaterScene& scene) {
  const notation::Site& site = scene.overview.site();
  number_as_labelled(features, scene);
  for (std::size_t i = 0; i < std::min(scene.hollows.size(), kMostFigures); ++i) {
    const notation::ShownHollow& hollow = scene.hollows[i];
    features.figures.push_back({{"hollow", std::to_string(i + 1)},
                                {"level", site.height_text(hollow.level)},
                                {"greatest depth", site.height_text(hollow.max_depth)},
                                {"cells", with_commas(hollow.cells)},
                                {"area", site.area_text(hollow.area)},
                                {"volume", site.volume_text(hollow.volume)},
                                {"pours at", bracketed(hollow.pour)},
                                {"catchment", site.area_text(hollow.catchment_area)}});
  }
}

void list_largest_basins(Features& features, const WaterScene& scene) {
  const std::vector<std::uint32_t>& labels = scene.overlay.regions();
  std::map<std::uint32_t, std::size_t> blocks_by_label;
  for (const std::uint32_t label : labels) ++blocks_by_label[label];
  blocks_by_label.erase(0);
  features.numbers.resize(labels.size());
  for (std::uint16_t number = 1; number <= kShownBasins && !blocks_by_label.empty(); ++number) {
    const std::uint32_t label =
        std::ranges::max_element(blocks_by_label, {}, [](const auto& basin) {
          return basin.second;
        })->first;
    blocks_by_label.erase(label);
    for (std::size_t block = 0; block < labels.size(); ++block) {
      if (labels[block] == label) features.numbers[block] = number;
    }
    Figures& figures = features.figures.emplace_back(Figures{{"basin", std::to_string(label)}});
    if (label > scene.basins.size()) continue;
    figures.emplace_back("cells", with_commas(scene.basins[label - 1].cells));
    figures.emplace_back("area", scene.overview.site().area_text(scene.basins[label - 1].area));
  }
}

/// Touching blocks whose water stands at one level.
struct Pond {
  std::size_t first_block = 0;
  std::uint64_t cells = 0;
  double area = 0;
  double volume = 0;
  double deepest = 0;
};

/// Measures the pond that holds `first`, and sets `numbers` to `number` on its blocks. It takes in
/// only blocks whose number is still 0.
Pond trace_pond(const notation::Overview& overview, std::size_t first, std::uint16_t number,
                std::vector<std::uint16_t>& numbers) {
  const auto& samples = overview.samples();
  const auto& [rows, columns] = overview.sampling();
  const auto depth_of = [&](std::size_t block) {
    return samples[block].level - samples[block].ground;
  };
  // Rain's depths are rounded to float32, so its levels differ a little within one pond.
  const auto is_level_with = [&](std::size_t block, std::size_t other) {
    return std::abs(samples[block].level - samples[other].level) <=
           1e-6 * (depth_of(block) + depth_of(other));
  };
  Pond pond{first};
  numbers[first] = number;
  for (std::vector<std::size_t> waiting{first}; !waiting.empty();) {
    const std::size_t block = waiting.back();
    waiting.pop_back();
    const std::uint64_t row = block / columns.blocks;
    const std::uint64_t column = block % columns.blocks;
    const std::uint64_t cells = rows.length_of(row) * columns.length_of(column);
    const double area =
        static_cast<double>(cells) * overview.site().area_in_row(rows.middle_of(row));
    pond = {first, pond.cells + cells, pond.area + area, pond.volume + area * depth_of(block),
            std::max(pond.deepest, depth_of(block))};
    for (const auto& [down, across] : notation::kOutflowSteps) {
      if (row + down >= rows.blocks || column + across >= columns.blocks) continue;
      const std::size_t next = (row + down) * columns.blocks + column + across;
      if (numbers[next] != 0 || !(depth_of(next) > 0) || !is_level_with(block, next)) continue;
      numbers[next] = number;
      waiting.push_back(next);
    }
  }
  return pond;
}

/// No engine lists the ponds of `fill` and `rain`, so they are measured on the sample.
void list_ponds(Features& features, const notation::Overview& overview) {
  const auto& samples = overview.samples();
  const notation::Site& site = overview.site();
  std::vector<Pond> ponds;
  features.numbers.resize(samples.size());
  for (std::size_t block = 0; block < samples.size(); ++block) {
    if (features.numbers[block] == 0 && samples[block].level > samples[block].ground)
      ponds.push_back(trace_pond(overview, block, 1, features.numbers));
  }
  std::ranges::stable_sort(ponds, std::greater(), &Pond::area);
  ponds.resize(std::min(ponds.size(), kMostFigures));
  std::ranges::fill(features.numbers, 0);
  const bool is_exact = overview.sampling().is_whole();
  const std::string about = is_exact ? "" : "about ";
  for (const Pond& pond : ponds) {
    features.figures.push_back(
        {{"pond's level", site.height_text(samples[pond.first_block].level)},
         {"greatest depth", (is_exact ? "" : "at least ") + site.height_text(pond.deepest)},
         {"cells", about + with_commas(pond.cells)},
         {"area", about + site.area_text(pond.area)},
         {"volume", about + site.volume_text(pond.volume * site.metres_per_height)}});
    trace_pond(overview, pond.first_block, static_cast<std::uint16_t>(features.figures.size()),
               features.numbers);
  }
}

}  // namespace

Features::Features(const WaterScene& scene) {
  if (scene.theme == notation::Theme::hollows) {
    list_hollows(*this, scene);
  } else if (scene.theme == notation::Theme::drainage) {
    scene.gauges.empty() ? list_largest_basins(*this, scene) : list_gauges(*this, scene);
  } else if (scene.theme == notation::Theme::ponds && scene.overview.site().is_for_page) {
    list_ponds(*this, scene.overview);
  }
}

}  // namespace quintet::picture
