// The C++ side of run.py: `bench_python SIDE FILE` writes a fractal grid of float32 to FILE and
// prints a line. Then, for each line that it reads, it fills that grid and prints the seconds.

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <string>

#include "check/terrain/landscapes.hpp"
#include "common/core/stopwatch.hpp"
#include "quintet/terrain.hpp"
#include "support/report.hpp"

namespace {

/// Fresh memory in huge pages, which is what NumPy gives a large array.
float* map_cells(std::size_t bytes) {
  void* cells = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  quintet::bench::require(cells != MAP_FAILED, "the grid fits in memory");
  madvise(cells, bytes, MADV_HUGEPAGE);
  return static_cast<float*>(cells);
}

}  // namespace

int main(int argc, char** argv) {
  quintet::bench::require(argc == 3, "the arguments are SIDE and FILE; run ./dev bench python");
  const std::size_t side = std::stoul(argv[1]);
  const std::size_t bytes = side * side * sizeof(float);
  float* const heights = map_cells(bytes);
  std::ranges::copy(quintet::check::fractal_terrain(side, side, 1).heights, heights);
  std::ofstream(argv[2], std::ios::binary)
      .write(reinterpret_cast<const char*>(heights), static_cast<std::streamsize>(bytes));
  fmt::print("ready\n");
  while (std::fflush(stdout) == 0 && std::getchar() == '\n') {
    const quintet::Stopwatch watch;
    float* const levels = map_cells(bytes);
    quintet::terrain::fill({heights, {side, side}}, {levels});
    fmt::print("{}\n", watch.seconds());
    munmap(levels, bytes);
  }
}
