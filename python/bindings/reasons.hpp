#pragma once

#include <string>

#include "bindings.hpp"
#include "common/picture/request.hpp"

namespace quintet::python {

/// Gives what `explain(control)` does if no picture is wanted, and else what `draw(control)` does.
template <class Explain, class Draw>
nb::bytes render(const picture::Request& wanted, const Explain& explain, const Draw& draw) {
  const std::string bytes = unlocked(0, [&](const Control& control) {
    return wanted.format == picture::Format::none ? explain(control) : draw(control);
  });
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace quintet::python
