// The cells of an ESRI ASCII grid, which Quintet reads itself under a header that GDAL reads.

#include <vector>

#include "support/memory_file.hpp"
#include "support/target.hpp"
#include "terrain/gis/raster.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  const MemoryFile file("ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + bytes);
  const auto reader = raster::open(file.path(), {}, {});
  const terrain::Shape shape = reader->layout().shape;
  std::vector<std::uint64_t> cells(shape.cells());
  reader->read({{}, shape}, cells.data());
}
