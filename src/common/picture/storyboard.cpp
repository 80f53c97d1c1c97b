#include "common/picture/storyboard.hpp"

#include <fmt/format.h>

#include "common/picture/page.hpp"

namespace quintet::picture {

std::string stepping_page(const Svg& drawing, const std::vector<Step>& steps,
                          const Request& request) {
  const auto change_json = [](const Change& change) {
    return fmt::format("[{},{},{}]", json::text(change.id), json::text(change.property),
                       json::text(change.value));
  };
  const auto step_json = [&](const Step& step) {
    return json::object({{"sentence", json::text(step.sentence)},
                         {"changes", json::list(step.changes, change_json)}});
  };
  return Page{drawing.heading().under(request.title),
              fmt::format("{}<figure id=\"stage\">{}</figure>\n", web_file("steps.html"),
                          drawing.finish_without_heading()),
              json::object({{"steps", json::list(steps, step_json)}}),
              {"steps.js"}}
      .finish();
}

}  // namespace quintet::picture
