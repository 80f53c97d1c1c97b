#include "terrain.hpp"

#include <fmt/format.h>

#include <cstring>

#include "quintet/terrain/places.hpp"
#include "quintet/terrain/tiles.hpp"
#include "terrain/study/choices.hpp"

namespace quintet::python {
namespace {

using namespace terrain;

Output output_of(const Target& levels, const std::optional<Target>& valid) {
  return {levels.data(), valid ? static_cast<std::uint8_t*>(valid->data()) : nullptr};
}

/// A level as the command prints it where there are units, and else the cell itself.
nb::object level_of(const std::optional<Height>& height, notation::Units units) {
  if (!height || (units.scale == 1 && units.offset == 0)) return number_of(height);
  return nb::float_(nb::cast(notation::level_text(*height, units)));
}

Encoding encoding_of(CellType type, const std::optional<nb::bytes>& nodata, double scale) {
  Encoding result{.type = type, .reversed = scale < 0};
  if (nodata) {
    std::visit([&](auto& number) { std::memcpy(&number, nodata->data(), sizeof number); },
               result.nodata.emplace(zero_of(type)));
  }
  return result;
}

/// The level, the pass, the spill and the route. The ends are two cells, or any two sources.
nb::tuple swim_once(const Grid& grid, const BoundSources& start, const BoundSources& end,
                    bool joins_points, int count, bool wants_route, unsigned threads) {
  const Sources& from = start.sources;
  const Sources& to = end.sources;
  const Neighbors neighbors{count};
  std::optional<Crossing> crossing;
  Cell spill;
  run_unlocked(threads, [&](const Control& control) {
    if (!joins_points) {
      crossing = swim_between(grid.view, from, to, neighbors, control);
    } else if (wants_route) {
      crossing = swim_route(grid.view, from.cells.at(0), to.cells.at(0), neighbors, control);
    } else if (auto level = swim(grid.view, from.cells.at(0), to.cells.at(0), neighbors, control)) {
      crossing = {*level, {}, {}};
    }
    if (crossing && wants_route) spill = spill_of(grid.view, *crossing, neighbors, control);
  });
  const nb::object level =
      level_of(crossing ? std::optional(crossing->level) : std::nullopt, grid.units);
  if (!crossing || !wants_route) return nb::make_tuple(level, nb::none(), nb::none(), nb::none());
  nb::list route;
  for (const Cell cell : crossing->route) route.append(index_of(cell));
  return nb::make_tuple(level, index_of(crossing->pass), index_of(spill), route);
}

nb::list swim_many(const Grid& grid, const std::vector<std::pair<Index, Index>>& ends, int count,
                   unsigned threads) {
  std::vector<Pair> pairs;
  pairs.reserve(ends.size());
  for (const auto& [from, to] : ends) pairs.push_back({cell_at(from), cell_at(to)});
  const auto heights = unlocked(threads, [&](const Control& control) {
    try {
      return swim_pairs(grid.view, pairs, Neighbors{count}, control);
    } catch (const PairError& error) {
      throw InputError(fmt::format("pairs, index {}: {}", error.index(), error.what()));
    }
  });
  nb::list levels;
  for (const auto& height : heights) levels.append(level_of(height, grid.units));
  return levels;
}

/// It is a flood from `places` if there are no `outlets`, and else a fill with them as sinks.
void make_task(Task* task, Index shape, int neighbors, std::optional<std::string_view> outlets,
               const BoundSources& places) {
  new (task) Task{shape_at(shape), places.sources, Neighbors{neighbors}};
  if (!outlets) return;
  task->water = study::choice_named<Outlets>(study::kOutletNames, *outlets);
  task->sinks = places.sources;
}

Index solve_whole(const Task& task, const Grid& grid, const Flags& mask, const Target& levels,
                  const std::optional<Target>& valid, unsigned threads) {
  const Coverage coverage = unlocked(threads, [&](const Control& control) {
    const Output output = output_of(levels, valid);
    const auto* const outlets = std::get_if<Outlets>(&task.water);
    Sources sources = outlets != nullptr ? task.sinks : std::get<Sources>(task.water);
    sources.mask = mask_of(mask);
    if (outlets != nullptr)
      return fill(grid.view, output, *outlets, sources, task.neighbors, control);
    return flood(grid.view, output, sources, task.neighbors, control);
  });
  return {coverage.with_data, coverage.reached};
}

// Dask has a thread or a process for each core, so each step below takes one thread.

nb::bytes summarize_tile(const Task& task, const Grid& grid, Index origin, const Flags& mask,
                         const std::optional<nb::bytes>& nodata_border, bool of_nodata) {
  const auto outer = packet_of<Border>(nodata_border);
  const Tile tile{cell_at(origin), grid.view, mask_of(mask), nodata_border ? &outer : nullptr};
  return bytes_of(unlocked(1, [&](const Control& control) {
    return of_nodata ? summarize_nodata(task, tile, control) : summarize(task, tile, control);
  }));
}

nb::bytes join_parts(const std::vector<nb::bytes>& parts) {
  const std::vector<Summary> summaries = summaries_of(parts);
  return bytes_of(unlocked(1, [&](const Control&) { return join(summaries); }));
}

nb::list spread_parts(const std::vector<nb::bytes>& parts, const std::optional<nb::bytes>& joined) {
  const std::vector<Summary> summaries = summaries_of(parts);
  const auto around = packet_of<Border>(joined);
  const auto work = [&](const Control&) { return spread(summaries, joined ? &around : nullptr); };
  nb::list borders;
  for (const Border& border : unlocked(1, work)) borders.append(bytes_of(border));
  return borders;
}

Index finish_tile(const Task& task, const Grid& grid, Index origin, const Flags& mask,
                  const std::optional<nb::bytes>& nodata_border, const nb::bytes& border,
                  const Target& levels, const std::optional<Target>& valid) {
  const auto outer = packet_of<Border>(nodata_border);
  const auto rim = packet_of<Border>(border);
  const Tile tile{cell_at(origin), grid.view, mask_of(mask), nodata_border ? &outer : nullptr};
  const Coverage coverage = unlocked(1, [&](const Control& control) {
    return finish(task, tile, rim, output_of(levels, valid), control);
  });
  return {coverage.with_data, coverage.reached};
}

}  // namespace

CellType type_named(std::string_view name) {
  return study::choice_named<CellType>(study::kCellTypeNames, name);
}

std::string_view name_of(CellType type) {
  return study::kCellTypeNames.at(static_cast<std::size_t>(type));
}

nb::object number_of(const std::optional<Height>& height) {
  return height ? std::visit([](auto number) { return nb::cast(+number); }, *height) : nb::none();
}

Grid::Grid(const Cells& heights, std::string_view type, const std::optional<nb::bytes>& nodata,
           const Flags& with_data, double scale, double offset)
    : cells(heights),
      valid(with_data),
      units{scale, offset},
      view(cells.data(), {cells.shape(0), cells.shape(1)},
           encoding_of(type_named(type), nodata, scale), cells.shape(0) > 1 ? cells.stride(0) : 0,
           mask_of(valid)) {}

BoundSources::BoundSources(const std::vector<Index>& cells, bool edge, bool nodata, Flags marked)
    : flags(std::move(marked)),
      sources{.cells = cells_at(cells), .edge = edge, .nodata = nodata, .mask = mask_of(flags)} {}

void bind_terrain(nb::module_& module) {
  // A converted array would be a silent copy.
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  const auto exact_or_none = nb::arg().noconvert().none();
  nb::class_<Grid>(module, "Grid")
      .def(nb::init<const Cells&, std::string_view, const std::optional<nb::bytes>&, const Flags&,
                    double, double>(),
           exact, given, exact_or_none, exact_or_none, given, given)
      .def("has_data",
           [](const Grid& grid, Index cell) { return grid.view.at(cell_at(cell)).has_value(); });
  nb::class_<BoundSources>(module, "Sources")
      .def(nb::init<const std::vector<Index>&, bool, bool, Flags>(), given, given, given,
           exact_or_none);
  module.def("swim", swim_once);
  module.def("swim_pairs", swim_many);
  nb::class_<Task>(module, "Task")
      .def("__init__", make_task, given, given, nb::arg().none(), given);
  module.def("solve", solve_whole, given, given, exact_or_none, exact, exact_or_none, given);
  module.def("summarize", summarize_tile, given, given, given, exact_or_none, exact_or_none, given);
  module.def("join", join_parts);
  module.def("spread", spread_parts, given, exact_or_none);
  module.def("finish", finish_tile, given, given, given, exact_or_none, exact_or_none, given, exact,
             exact_or_none);
}

}  // namespace quintet::python
