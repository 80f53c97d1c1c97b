// The cells of an ESRI ASCII grid, which Quintet reads itself under a header that GDAL reads.

#include <fmt/core.h>
#include <sys/mman.h>

#include <vector>

#include "core/descriptor.hpp"
#include "raster/raster.hpp"
#include "target.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  const Descriptor file(memfd_create("grid", MFD_CLOEXEC));
  require(
      write_all(file.get(), "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + bytes));
  const auto reader = raster::open(fmt::format("/proc/self/fd/{}", file.get()), std::nullopt, {});
  const terrain::Shape shape = reader->layout().shape;
  std::vector<std::uint64_t> cells(shape.cells());
  reader->read({{}, shape}, cells.data());
}
