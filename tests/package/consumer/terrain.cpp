#include <array>
#include <quintet/terrain.hpp>

int main() {
  namespace terrain = quintet::terrain;
  const std::array heights{0, 2, 1, 3};
  const auto level = terrain::swim(terrain::GridView(heights.data(), {2, 2}), {0, 0}, {1, 1});
  return level == terrain::Height{3} ? 0 : 1;
}
