#include "word/picture/turtle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "common/picture/storyboard.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"
#include "word/text/trace.hpp"

namespace quintet::picture {
namespace {

using notation::with_commas;
using Place = std::complex<double>;

constexpr std::size_t kMostTurtleSymbols = 1'000'000;
constexpr std::size_t kMostTurtleSteps = 200;

struct Stride {
  Place from;
  Place to;
  std::size_t symbol;  ///< Its position in the slice, from 1.
};

struct Walk {
  std::vector<Stride> strides;
  bool branches = false;
};

Walk turtle_walk(const word::Sequence& sequence, const notation::Slice& slice, double degrees,
                 const Control& control) {
  struct Turtle {
    Place at;
    int turns = 0;  ///< Counting them keeps rounding from adding up.
  } turtle;
  std::vector<Turtle> waiting;
  Walk walk;
  std::size_t symbols = 0;
  const auto obey = [&](std::string_view letters) {
    for (const char letter : letters) {
      symbols += (letter & 0xC0) != 0x80 ? 1 : 0;
      if (letter == '+' || letter == '-') {
        turtle.turns += letter == '+' ? 1 : -1;
      } else if (letter == '[') {
        waiting.push_back(turtle);
        walk.branches = true;
      } else if (letter == ']' && !waiting.empty()) {  // A slice may begin within a branch.
        turtle = waiting.back();
        waiting.pop_back();
      } else if (letter == 'F' || letter == 'G' || letter == 'f') {
        const Place from = turtle.at;
        turtle.at +=
            std::polar(1.0, std::fmod(degrees, 360) * turtle.turns * std::numbers::pi / 180);
        if (letter != 'f') walk.strides.push_back({from, turtle.at, symbols});
      }
    }
  };
  if (!slice.is_empty_row) sequence.slice(slice.row, slice.first, slice.length, obey, control);
  return walk;
}

/// Moves the strides onto a sheet, and returns its size. A plant grows upward, and a curve sets
/// out to the right.
Place fit_to_sheet(Walk& walk) {
  constexpr double kEdge = 3;
  Place low{INFINITY, INFINITY};
  Place high = -low;
  for (Stride& stride : walk.strides) {
    for (Place* const place : {&stride.from, &stride.to}) {
      *place = std::conj(*place * (walk.branches ? Place(0, 1) : Place(1, 0)));
      low = {std::min(low.real(), place->real()), std::min(low.imag(), place->imag())};
      high = {std::max(high.real(), place->real()), std::max(high.imag(), place->imag())};
    }
  }
  const double zoom =
      (kNarrowWidth - 2 * kEdge) / std::max((high - low).real(), (high - low).imag());
  const Place edge(kEdge, kEdge);
  for (Stride& stride : walk.strides) {
    for (Place* const place : {&stride.from, &stride.to}) *place = (*place - low) * zoom + edge;
  }
  return (high - low) * zoom + 2.0 * edge;
}

/// Strides too short to see are joined.
std::string turtle_path(std::span<const Stride> strides) {
  constexpr double kVisible = 0.25;
  std::string path;
  Place pen{INFINITY, 0};
  const auto go = [&](char how, Place place) {
    path += fmt::format("{}{} {}", how, number(place.real()), number(place.imag()));
    pen = place;
  };
  for (const Stride& stride : strides) {
    if (std::abs(stride.from - pen) > kVisible) {
      go('M', stride.from);
      go(' ', stride.to);
    } else if (std::abs(stride.to - pen) > kVisible) {
      go(' ', stride.to);
    }
  }
  return path;
}

}  // namespace

std::string draw_turtle(const word::Sequence& sequence, const notation::Slice& slice,
                        double degrees, const Request& request, const Control& control) {
  if (slice.length > kMostTurtleSymbols) {
    throw LimitError(fmt::format(
        "the turtle follows at most {} symbols, not {}; take an earlier row or a shorter slice",
        with_commas(kMostTurtleSymbols), notation::displayed(slice.length)));
  }
  Walk walk = turtle_walk(sequence, slice, degrees, control);
  if (walk.strides.empty())
    throw InputError("the turtle draws only for F and G, and the symbols have neither");
  const Place size = fit_to_sheet(walk);
  const std::size_t count = walk.strides.size();
  Svg svg(size.real(), size.imag(),
          fmt::format(
              "{} of {}, with turns of {}°", notation::counted(count, "line"),
              slice.row.number() ? "row " + notation::displayed(slice.row.number()) : "the limit",
              degrees),
          notation::system_summary(sequence.system()));
  svg.open("g", {{"fill", "none"},
                 {"stroke", walk.branches ? color::kGreen : color::kBlue},
                 {"stroke-width",
                  std::clamp(std::abs(walk.strides[0].to - walk.strides[0].from) / 5, 0.5, 2.5)},
                 {"stroke-linecap", "round"},
                 {"stroke-linejoin", "round"}});
  std::vector<Step> steps;
  const std::size_t parts = request.is_page() ? std::min(count, kMostTurtleSteps) : 1;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t first = part * count / parts;
    const std::size_t end = (part + 1) * count / parts;
    const std::string id = fmt::format("part{}", part);
    svg.add("path", {{"id", id},
                     {"opacity", request.is_page() ? 0.12 : 1},
                     {"d", turtle_path(std::span(walk.strides).subspan(first, end - first))}});
    steps.push_back(
        {fmt::format("Symbol {} of {} draws line {} of {}.",
                     with_commas(walk.strides[end - 1].symbol), with_commas(slice.length.get_ui()),
                     with_commas(end), with_commas(count)),
         {show(id)}});
  }
  svg.close();
  return request.is_page() ? stepping_page(svg, steps, request) : svg.finish(request.title);
}

}  // namespace quintet::picture
