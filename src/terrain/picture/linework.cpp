#include "terrain/picture/linework.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace quintet::picture {
namespace {

using notation::Overlay;
using notation::Theme;
using notation::WaterScene;

/// These keep a file small enough to open, whatever the grid holds.
constexpr std::size_t kMostSegments = 40'000;
constexpr std::size_t kMostMarkers = 1000;

constexpr std::size_t kNumberedHollows = 9;
constexpr std::size_t kMostNumberedGauges = 40;
constexpr Rgb kRouteColor = 0xd55e00;
constexpr Rgb kSpillColor = 0xf0e442;

/// Steps that are too small to see are left out.
Line route_line(const std::vector<terrain::Cell>& route, const MapFrame& frame) {
  const std::size_t stride = route.size() / kMostSegments + 1;
  Line line{frame.centre_of(route.front())};
  for (std::size_t i = 0; i < route.size(); i += stride) {
    const Pixel point = frame.centre_of(route[i]);
    if (std::hypot(point.x - line.back().x, point.y - line.back().y) >= 0.4) line.push_back(point);
  }
  line.push_back(frame.centre_of(route.back()));
  return line;
}

Pixel place_in_sample(const MapFrame& frame, std::size_t block, std::size_t columns, Pixel within) {
  const std::size_t row = block / columns;
  return frame.blocks().to_map(
      {static_cast<double>(block % columns) + within.x, static_cast<double>(row) + within.y});
}

/// The edges between regions, or none if they are too many.
std::vector<Line> divides(const std::vector<std::uint16_t>& regions, std::size_t columns,
                          const MapFrame& frame) {
  std::vector<Line> lines;
  for (std::size_t block = 0; block < regions.size(); ++block) {
    const auto corner = [&](double x, double y) {
      return place_in_sample(frame, block, columns, {x, y});
    };
    if (block % columns > 0 && regions[block] != regions[block - 1])
      lines.push_back({corner(0, 0), corner(0, 1)});
    if (block >= columns && regions[block] != regions[block - columns])
      lines.push_back({corner(0, 0), corner(1, 0)});
    if (lines.size() > kMostSegments) return {};
  }
  return lines;
}

/// Joins the steps of one order into lines.
std::vector<Line> stream_lines(const std::vector<Overlay::Outflows>& streams, std::size_t order,
                               std::size_t columns, const MapFrame& frame) {
  std::vector<std::uint8_t> taken(streams.size());
  const auto take_way = [&](std::size_t block) -> const std::array<int, 2>* {
    for (std::size_t way = 0; way < notation::kOutflowSteps.size(); ++way) {
      if (streams[block][way] != order || (taken[block] >> way & 1) != 0) continue;
      taken[block] |= static_cast<std::uint8_t>(1U << way);
      return &notation::kOutflowSteps[way];
    }
    return nullptr;
  };
  std::vector<Line> lines;
  for (std::size_t head = 0; head < streams.size(); ++head) {
    if (streams[head] == Overlay::Outflows{}) continue;
    while (const auto* step = take_way(head)) {
      Line& line = lines.emplace_back(1, place_in_sample(frame, head, columns, {0.5, 0.5}));
      for (std::size_t block = head; step != nullptr; step = take_way(block)) {
        block += (*step)[0] * columns + (*step)[1];
        line.push_back(place_in_sample(frame, block, columns, {0.5, 0.5}));
      }
    }
  }
  return lines;
}

/// The least order whose streams, with all higher ones, take at most `most` steps between blocks.
/// `steps` has their count for each order. The highest order is kept unless it is past all bounds.
std::size_t least_order_within(const std::vector<std::size_t>& steps, double most) {
  std::size_t order = steps.size();
  for (std::size_t drawn = 0; order > 1; --order) {
    drawn += steps[order - 1];
    if (drawn > 2 * kMostSegments) break;
    if (order < steps.size() && static_cast<double>(drawn) > most) break;
  }
  return order;
}

void add_streams(Linework& work, const WaterScene& scene, const MapFrame& frame) {
  // The share of the ground that lines of one pixel may cover.
  constexpr double kMostInk = 0.09;
  const std::vector<Overlay::Outflows>& streams = scene.overlay.streams();
  const std::size_t highest = scene.overlay.stream_cells().size();
  std::vector<std::size_t> steps(highest + 1);
  for (const Overlay::Outflows& outflows : streams) {
    if (outflows == Overlay::Outflows{}) continue;
    for (const std::uint8_t order : outflows) ++steps[order];
  }
  const auto& samples = scene.overview.samples();
  const auto gaps = static_cast<std::size_t>(
      std::ranges::count_if(samples, [](const auto& sample) { return std::isnan(sample.ground); }));
  // A grid of directions has no heights, though it has data.
  const auto land = static_cast<double>(gaps < samples.size() ? samples.size() - gaps : gaps);
  work.least_legible_order = least_order_within(steps, kMostInk * land * frame.block_side());
  work.least_order = scene.overview.site().is_for_page ? least_order_within(steps, INFINITY)
                                                       : work.least_legible_order;

  const Ramp blues{{0x3b8fd8, 0x1560bd, 0x08286b}};
  const double least_width = std::clamp(frame.block_side() / 4, 0.8, 3.0);
  for (std::size_t order = work.least_order; order <= highest; ++order) {
    if (steps[order] == 0) continue;
    const auto rank = static_cast<double>(order - work.least_order);
    const double share =
        highest > work.least_order ? rank / static_cast<double>(highest - work.least_order) : 0.4;
    work.strokes.push_back(
        {{stream_lines(streams, order, scene.overview.sampling().columns.blocks, frame),
          blues.at_share(share), least_width + 2.3 * share * share + 0.4 * share},
         fmt::format("order {}", order),
         order});
  }
}

/// An arrow from each cell toward the one that it drains to, clear of the numbers in both.
std::vector<Line> direction_arrows(const WaterScene& scene, const MapFrame& frame) {
  const std::uint64_t columns = scene.overview.shape().columns;
  std::vector<Line> lines;
  for (std::size_t cell = 0; cell < scene.directions.size(); ++cell) {
    if (!std::has_single_bit(scene.directions[cell])) continue;
    const auto [down, across] = notation::kOutflowSteps[std::countr_zero(scene.directions[cell])];
    const auto along = [&, x = across, y = down](double share) {
      return place_in_sample(frame, cell, columns, {0.5 + share * x, 0.5 + share * y});
    };
    const Pixel tail = along(0.34);
    const Pixel tip = along(0.68);
    const auto barb = [&](double turn) {
      const double angle = std::atan2(tail.y - tip.y, tail.x - tip.x) + turn;
      return Pixel{tip.x + 7 * std::cos(angle), tip.y + 7 * std::sin(angle)};
    };
    lines.push_back({tail, tip});
    lines.push_back({barb(-0.55), tip, barb(0.55)});
  }
  return lines;
}

Line rim_of(const WaterScene& scene, const MapFrame& frame) {
  Line rim = rectangle({0, 0}, scene.overview.site().placement.size());
  for (Pixel& corner : rim) corner = frame.cells().to_map(corner);
  return rim;
}

std::vector<Marker> markers_of(const WaterScene& scene, const MapFrame& frame) {
  std::vector<Marker> markers;
  const auto add = [&](terrain::Cell cell, Symbol symbol, Rgb fill, const char* name,
                       std::size_t number = 0) {
    if (markers.size() >= kMostMarkers) return;
    const bool is_numbered = number > 0 && !frame.is_numbered();
    markers.push_back({frame.centre_of(cell), symbol, fill, name,
                       is_numbered ? std::to_string(number) : "",
                       scene.theme == Theme::hollows ? number : 0});
  };
  if (scene.theme == Theme::lakes) {
    // The diamond is the largest, so it shows from under an end in the same cell.
    if (scene.crossing)
      add(scene.spill.value_or(scene.crossing->pass), Symbol::diamond, kSpillColor,
          scene.spill ? "spill point" : "pass");
    add(scene.points[0], Symbol::circle, kPaper, "start");
    add(scene.points[1], Symbol::square, kPaper, "end");
    return markers;
  }
  for (const terrain::Cell point : scene.points)
    add(point, scene.is_flood() ? Symbol::circle : Symbol::square, kPaper,
        scene.is_flood() ? "source" : "sink");
  const bool numbers_gauges = scene.gauges.size() > 1 && scene.gauges.size() <= kMostNumberedGauges;
  for (std::size_t i = 0; i < scene.gauges.size(); ++i)
    add(scene.gauges[i].cell, Symbol::circle, kSpillColor, "gauge", numbers_gauges ? i + 1 : 0);
  for (std::size_t id = std::min(scene.hollows.size(), kNumberedHollows); id > 0; --id)
    add(scene.hollows[id - 1].pour, Symbol::circle, kSpillColor, "pour points of the largest", id);
  return markers;
}

}  // namespace

Linework::Linework(const Relief& relief, const MapFrame& frame)
    : markers(markers_of(relief.scene, frame)) {
  const WaterScene& scene = relief.scene;
  if (scene.theme == Theme::drainage) {
    std::vector<Line> edges =
        divides(relief.features.numbers, scene.overview.sampling().columns.blocks, frame);
    if (!edges.empty()) strokes.push_back({{std::move(edges), 0x5a3a22, 1.1}, "divide"});
    add_streams(*this, scene, frame);
    std::vector<Line> arrows = direction_arrows(scene, frame);
    if (!arrows.empty()) strokes.push_back({{std::move(arrows), kInk, 1.4}, "way out"});
  }
  if (scene.edge_is_source) {
    const Rgb color = kCoverStyles[static_cast<std::size_t>(Cover::source)].color;
    strokes.push_back({{{rim_of(scene, frame)}, color, 2.5}, "source: the edge"});
  }
  if (scene.crossing && !scene.crossing->route.empty()) {
    const Line route = route_line(scene.crossing->route, frame);
    strokes.push_back({{{route}, kPaper, 4.4}});
    strokes.push_back({{{route}, kRouteColor, 2.4}, "route"});
  }
}

Line outline_of(Symbol symbol, Pixel centre, double radius) {
  const int corners = symbol == Symbol::circle ? 24 : 4;
  const double turn = symbol == Symbol::square ? 0.5 : 0;
  if (symbol != Symbol::circle) radius *= symbol == Symbol::diamond ? 1.6 : 1.25;
  Line line;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * (i + turn) / corners;
    line.push_back({centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)});
  }
  return line;
}

}  // namespace quintet::picture
