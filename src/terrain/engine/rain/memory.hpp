#pragma once

#include <cstdint>

#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// What `rain` asks for before it starts. Only ground that is dense with pits turns out to need
/// more. Throws: LimitError if the grid has too many cells for any amount.
std::uint64_t working_bytes_for_rain(Shape shape);

}  // namespace quintet::terrain
