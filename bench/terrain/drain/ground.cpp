#include "ground.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "support/report.hpp"
#include "terrain/engine/fresh_memory.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::bench {

Ground::Ground(std::string title, terrain::Shape size, const terrain::Encoding& meaning)
    : name(std::move(title)),
      shape(size),
      encoding(meaning),
      bytes(size.cells() * terrain::size_of(meaning.type)) {}

Ground::Ground(std::string title, const check::Terrain<float>& terrain)
    : Ground(std::move(title), {terrain.rows, terrain.columns}, {terrain::CellType::float32}) {
  std::memcpy(bytes.data(), terrain.heights.data(), bytes.size());
}

std::string Ground::per_cell(double seconds) const {
  return duration_text(seconds / static_cast<double>(shape.cells()));
}

void Ground::drain(unsigned threads) const {
  const std::size_t cells = shape.cells();
  const FreshArray<std::uint8_t> codes(cells);
  const FreshArray<std::uint64_t> counts(cells);
  terrain::drain(view(), {codes.data(), cells}, {}, terrain::Outlets::nodata, {threads});
  terrain::accumulate_cells({{codes.data(), cells}, shape}, {counts.data(), cells}, {threads});
}

std::optional<Ground> real_ground(const std::string& name) {
  const char* const folder = std::getenv("QUINTET_TEST_DATA");
  const std::string path = fmt::format("{}/terrain/{}", folder != nullptr ? folder : "", name);
  if (!std::filesystem::exists(path)) {
    fmt::print("\n{} is not under $QUINTET_TEST_DATA/terrain.\n", name);
    return std::nullopt;
  }
  const auto reader = raster::open(path, {}, {});
  Ground ground(name, reader->layout().shape, reader->layout().encoding());
  reader->read({{}, ground.shape}, ground.bytes.data());
  return ground;
}

}  // namespace quintet::bench
