// Explanations and pictures of slide, swap and split, and the saving of any picture.

#include "reasons.hpp"

#include "common/core/staged_file.hpp"
#include "lane/picture/picture.hpp"
#include "lane/text/explain.hpp"
#include "puzzle/picture/slide.hpp"
#include "puzzle/text/explain.hpp"
#include "quintet/error.hpp"
#include "tree/picture/split.hpp"
#include "tree/text/explain.hpp"

namespace quintet::python {
namespace {

using picture::Request;

nb::bytes render_slide(const Request& wanted, const puzzle::Board& board, const puzzle::Board& goal,
                       std::vector<int> tiles, std::string moves, bool optimal,
                       std::optional<std::int64_t> lower_bound, std::uint64_t nodes) {
  const puzzle::Solution solution{lower_bound.has_value(), std::move(tiles),
                                  std::move(moves),        optimal,
                                  lower_bound.value_or(0), nodes};
  return render(
      wanted, [&](const Control&) { return notation::explain_slide(board, goal, solution); },
      [&](const Control&) { return picture::draw_slide(board, goal, solution, wanted); });
}

nb::bytes render_swap(const Request& wanted, std::string_view start, std::string_view end,
                      bool reachable) {
  const auto render_survey = [&](const auto& survey) {
    return render(
        wanted,
        [&](const Control& control) {
          return notation::explain(survey(start, end, notation::kExplainedCells, control));
        },
        [&](const Control& control) {
          return picture::draw(survey(start, end, picture::kPicturedCells, control), wanted);
        });
  };
  return reachable ? render_survey(lane::survey_traffic) : render_survey(lane::survey_impasse);
}

nb::bytes render_split(const Request& wanted, const tree::LevelOrder& keys, tree::Key target) {
  const tree::Tree before(keys);
  const tree::Split split = tree::split(before, target);
  return render(
      wanted, [&](const Control&) { return notation::explain_split(before, target, split); },
      [&](const Control&) { return picture::draw_split(before, target, split, wanted); });
}

}  // namespace

void bind_reasons(nb::module_& module) {
  nb::class_<Request>(module, "Wanted")
      .def(nb::init<>())
      .def_prop_ro("is_picture",
                   [](const Request& wanted) { return wanted.format != picture::Format::none; })
      .def_static("picture", [](const nb::bytes& path, bool is_map, std::string title) {
        try {
          return Request{picture::format_of({path.c_str(), path.size()}, is_map), std::move(title)};
        } catch (const InputError& error) {
          throw InputError(std::string("picture ") + error.what());
        }
      });
  const auto given = nb::arg();
  module.def("render_slide", render_slide, given, given, given, given, given, given,
             nb::arg().none(), given);
  module.def("render_swap", render_swap);
  module.def("render_split", render_split);
  module.def("save", [](const nb::bytes& path, const nb::bytes& content) {
    StagedFile file(std::string(path.c_str(), path.size()), Overwrite::yes);
    file.append({content.c_str(), content.size()});
    file.commit();
  });
}

}  // namespace quintet::python
