#include "terrain/command/pairs.hpp"

#include <optional>
#include <utility>

#include "common/command/input_file.hpp"
#include "common/core/stopwatch.hpp"
#include "quintet/terrain/stream.hpp"
#include "terrain/command/places.hpp"

namespace quintet::cli {
namespace {

using PairLevels = std::vector<std::optional<terrain::Height>>;

std::string joined_levels(const PairLevels& levels, notation::Units units, char separator,
                          std::string_view unreachable) {
  std::string text;
  for (const auto& level : levels) {
    if (!text.empty()) text += separator;
    text += level ? notation::level_text(*level, units) : unreachable;
  }
  return text;
}

notation::Text read_pairs_text(const std::string& path, const MemoryBound& memory) {
  // This covers a row's text, its points in two forms, its cells and its answer.
  constexpr std::uint64_t kPeakBytesPerRow = 256;
  InputFile file(path);
  memory.require_room(3 * file.size().value_or(0), "reading the pairs");
  notation::Text text = file.read_text();
  memory.require_room(kPeakBytesPerRow * std::ranges::count(text.view(), '\n'),
                      "reading the pairs");
  return text;
}

}  // namespace

std::vector<terrain::Pair> locate_pairs(const Grid& grid, const notation::Text& text,
                                        const std::vector<notation::GivenPair>& given) {
  std::vector<notation::GivenPoint> points;
  points.reserve(2 * given.size());
  for (const notation::GivenPair& pair : given) points.insert(points.end(), {pair.from, pair.to});
  try {
    const std::vector<terrain::Cell> cells = study::locate(placement_of(grid), points);
    std::vector<terrain::Pair> pairs(given.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {cells[2 * i], cells[2 * i + 1]};
    return pairs;
  } catch (const study::PointError& error) {
    text.fail(given[error.index() / 2].source, error.what());
  }
}

Report swim_pairs_file(const Grid& grid, const std::string& path, terrain::Neighbors neighbors,
                       const MemoryBound& memory, const Request& request) {
  const Control& control = request.control;
  const notation::Text text = read_pairs_text(path, memory);
  const std::vector<notation::GivenPair> given = notation::read_pairs(text, control.on_warning);
  const std::vector<terrain::Pair> pairs = locate_pairs(grid, text, given);

  Report report;
  PairLevels levels;
  const Stopwatch watch;
  try {
    levels = memory.run(grid, false, [&](std::uint64_t share) {
      return terrain::swim_pairs(grid.reader(control), share, pairs, neighbors, control);
    });
  } catch (const terrain::PairError& error) {
    grid.require_some_data(control);
    text.fail(given[error.index()].source, error.what());
  }
  report.solve_seconds = watch.seconds() - grid.seconds_reading();
  report.counters = {{"cells", grid.shape().cells()}, {"pairs", pairs.size()}};
  if (!request.json) {
    if (!levels.empty()) report.line = joined_levels(levels, grid.units(), '\n', "unreachable");
    return report;
  }
  const auto written_out = [&pairs] {
    return Json::array_of(pairs, [](const terrain::Pair& pair) {
      return Json::array({cell_json(pair.from), cell_json(pair.to)});
    });
  };
  report.input = grid.record();
  // The file's points could not be placed again without the raster's georeferencing.
  report.input.emplace_back(
      "pairs", grid.is_raster_without_file() ? written_out() : input_record({path}, written_out));
  report.input.emplace_back("neighbors", static_cast<int>(neighbors));
  report.answer = levels_json('[' + joined_levels(levels, grid.units(), ',', "null") + ']');
  return report;
}

}  // namespace quintet::cli
