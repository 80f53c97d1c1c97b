#include "terrain/engine/hollows/hollows.hpp"

#include "terrain/engine/drainage/directions.hpp"
#include "terrain/engine/drainage/planned_grid.hpp"
#include "terrain/engine/hollows/survey.hpp"

namespace quintet::terrain {
namespace {

Task fill_task(Shape shape, const RunoffRules& rules) {
  return {shape, rules.outlets, rules.neighbors, rules.sinks};
}

void route_in_memory(const GridView& grid, const RunoffRules& rules, const WatchFilled& watch,
                     FlowStore& store, const Control& control) {
  const CellType type = grid.encoding().type;
  route_windows({.fill = fill_task(grid.shape(), rules),
                 .type = type,
                 .heights = from_view(grid),
                 .read_sinks = nullptr,
                 .sizes = rules.sizes,
                 .window = filling_window_of(grid.shape(), type, control),
                 .watch = watch},
                store, control);
}

void trace_catchments(FlowStore store, HollowSurvey& survey, const Control& control) {
  ProgressMeter progress(control, "tracing catchments", store.whole().cells());
  for (const Window& window : store.windows()) survey.add_directions(store.read(window), progress);
}

}  // namespace

void find_directions(const GridView& grid, const RunoffRules& rules, std::span<std::uint8_t> codes,
                     const Control& control) {
  require_one_a_cell(codes.size(), grid.shape(), "directions");
  FlowStore store(grid.shape(), grid.shape(), codes.data());
  route_in_memory(grid, rules, nullptr, store, control);
}

Hollows hollows(const GridView& grid, const RunoffRules& rules, const HollowFilter& filter,
                const Control& control) {
  const Shape shape = grid.shape();
  HollowSurvey survey(shape, rules, filter, UINT64_MAX);
  {
    Scratch<std::uint8_t> codes;
    prefer_huge_pages(codes.claim(shape.cells()), shape.cells());
    FlowStore store(shape, shape, codes.data());
    const auto add = [&](const FilledPart& part) { survey.add_levels(part, control); };
    route_in_memory(grid, rules, add, store, control);
    trace_catchments(std::move(store), survey, control);
  }
  return std::move(survey).finish(UINT64_MAX);
}

Hollows find_hollows(const GridReader& grid, std::uint64_t memory, const RunoffRules& rules,
                     const HollowFilter& filter, const GridWriter& watch, const Control& control) {
  // The count of hollows is not known beforehand, so they get a fixed share while windows are held.
  const std::uint64_t share = memory / 3;
  std::optional<PlannedGrid> planned(std::in_place, grid, 0, memory - share, control);
  const Control limited = planned->plan().control;
  HollowSurvey survey(grid.shape, rules, filter, share);
  const auto add = [&](const FilledPart& part) {
    survey.add_levels(part, limited);
    if (!watch) return;
    const Window inner{relative_to(with_halo(part.window, part.whole), part.window.origin),
                       part.window.shape};
    watch(part.window, part.heights.part(inner), part.levels.part(inner));
  };
  trace_catchments(planned->drain(fill_task(grid.shape, rules), rules.sizes, add), survey, limited);
  planned.reset();
  return std::move(survey).finish(memory);
}

Hollows hollows(const GridReader& grid, std::uint64_t memory, const RunoffRules& rules,
                const HollowFilter& filter, const Control& control) {
  return find_hollows(grid, memory, rules, filter, nullptr, control);
}

}  // namespace quintet::terrain
