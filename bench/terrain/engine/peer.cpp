#include "peer.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#ifdef QUINTET_HAS_RICHDEM
#include <richdem/depressions/Wei2018.hpp>
#else
#include "check/terrain/reference.hpp"
#endif

namespace quintet::bench {

#ifdef QUINTET_HAS_RICHDEM

bool has_richdem() { return true; }

template <class Number>
void peer_fill(Number* cells, terrain::Shape shape) {
  richdem::Array2D<Number> grid(cells, static_cast<int>(shape.columns),
                                static_cast<int>(shape.rows));
  grid.setNoData(std::numeric_limits<Number>::lowest());
  richdem::PriorityFlood_Wei2018(grid);
}

#else

bool has_richdem() { return false; }

template <class Number>
void peer_fill(Number* cells, terrain::Shape shape) {
  const check::Terrain<float> terrain{shape.rows, shape.columns, {cells, cells + shape.cells()}};
  std::ranges::copy(fill_levels(terrain, check::Drains::edge, 8), cells);
}

#endif

template void peer_fill(float*, terrain::Shape);
template void peer_fill(std::int16_t*, terrain::Shape);

}  // namespace quintet::bench
