#include "terrain/text/grid.hpp"

#include "common/text/fields.hpp"
#include "support/target.hpp"
#include "terrain/study/levels.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  const TextGrid grid = read_grid(split_fields(Text(bytes), kGridFields)[0], ignore_warning);
  const std::string printed = grid_text(grid.view());
  require_round_trip([&] { return read_grid(Text(printed)).shape == grid.shape; });
}
