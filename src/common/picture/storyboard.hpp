#pragma once

#include <string>
#include <vector>

#include "common/picture/svg.hpp"

namespace quintet::picture {

/// Sets one CSS property of the element of a drawing that has this id.
struct Change {
  std::string id;
  std::string_view property;
  std::string value;
};

struct Step {
  std::string sentence;
  std::vector<Change> changes{};  ///< From the step before.
};

inline Change show(std::string id) { return {std::move(id), "opacity", "1"}; }
inline Change hide(std::string id) { return {std::move(id), "opacity", "0"}; }
inline Change move_to(std::string id, double x, double y) {
  return {std::move(id), "transform", "translate(" + number(x) + "px," + number(y) + "px)"};
}

/// A page that plays `steps` on the drawing, with a slider. Requires: there is at least one step.
std::string stepping_page(const Svg& drawing, const std::vector<Step>& steps,
                          const Request& request);

}  // namespace quintet::picture
