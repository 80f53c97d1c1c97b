#include "quintet/lane.hpp"

#include "bindings.hpp"
#include "lane/text/explain.hpp"
#include "lane/text/lanes.hpp"

namespace quintet::python {

void bind_lane(nb::module_& module) {
  module.def("read_lanes", [](const std::vector<std::string_view>& texts) {
    return unlocked(1, [&](const Control&) {
      const auto values = values_of(texts, notation::kLaneFields);
      return std::pair{notation::read_lane(values[0]), notation::read_lane(values[1])};
    });
  });
  module.def("can_transform", [](std::string_view start, std::string_view end) {
    return unlocked(
        1, [&](const Control& control) { return lane::can_transform(start, end, control); });
  });
  module.def("find_obstacle", [](std::string_view start, std::string_view end) {
    const lane::Obstacle obstacle = unlocked(1, [&](const Control& control) {
      return lane::find_obstacle(start, end, control).value();
    });
    return nb::make_tuple(notation::name_of(obstacle.kind), obstacle.start, obstacle.end);
  });
  module.def("measure", [](std::string_view start, std::string_view end) {
    const lane::Effort effort =
        unlocked(1, [&](const Control& control) { return lane::measure(start, end, control); });
    return nb::make_tuple(nb::int_(nb::cast(lane::to_string(effort.moves))), effort.rounds);
  });
  module.def("plan", [](std::string_view start, std::string_view end) {
    const auto work = [&](const Control& control) { return lane::plan(start, end, control); };
    nb::list moves;
    for (const lane::Move move : unlocked(1, work)) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      moves.append(nb::make_tuple(move.from, move.to));
    }
    return moves;
  });
}

}  // namespace quintet::python
