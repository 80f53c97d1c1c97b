#include "terrain/text/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace quintet::notation {

Sampling::Sampling(terrain::Shape grid, bool is_for_page) {
  constexpr double kLongestSide = 1440;
  // A page spends up to 16 bytes on a block, and must stay under 10 MB.
  const double most_blocks = is_for_page ? 500'000 : 810'000;
  const auto height = static_cast<double>(grid.rows);
  const auto width = static_cast<double>(grid.columns);
  const double share = std::min(
      {1.0, kLongestSide / std::max(height, width), std::sqrt(most_blocks / height / width)});
  rows = {grid.rows, static_cast<std::uint64_t>(std::max(1.0, std::round(height * share)))};
  columns = {grid.columns, static_cast<std::uint64_t>(std::max(1.0, std::round(width * share)))};
}

}  // namespace quintet::notation
