#pragma once

#include "quintet/terrain/grid.hpp"

namespace quintet::bench {

bool has_richdem();

/// Fills `cells` in place with 8 neighbours, by RichDEM's `PriorityFlood_Wei2018` if that was
/// found, else by the heap reference. `Number` is float or std::int16_t.
template <class Number>
void peer_fill(Number* cells, terrain::Shape shape);

}  // namespace quintet::bench
