#pragma once

#include <cstdint>

#include "terrain/engine/drainage/flow_store.hpp"

namespace quintet::terrain {

/// Gives the heights of `height_above_drainage` a window at a time, in memory that `take` may
/// change. `streams` stores a byte that is not 0 for each stream cell. Each is read twice.
void measure_hand(FlowStore& flow, const ViewWindow& heights,
                  const FillWindow<std::uint8_t>& streams,
                  const std::function<void(const Window&, std::span<double>)>& take,
                  const Control& control);

}  // namespace quintet::terrain
