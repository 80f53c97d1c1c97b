#include "terrain/command/raster_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::cli {

RasterSet::RasterSet(const Grid& grid, raster::OutputOptions options, const MemoryBound& memory,
                     const Control& control)
    : grid_(grid), options_(std::move(options)), memory_(memory), control_(control) {
  options_.georeferenced_like = grid.raster();
}

void RasterSet::add(std::string_view role, const std::string& path, terrain::CellType type,
                    raster::Number nodata) {
  std::error_code ignored;
  const auto full =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  for (const auto& [other, member] : outputs_) {
    if (member.path != full) continue;
    throw InputError(
        fmt::format("{} cannot hold both the {} and the {}", notation::quote(path), other, role));
  }
  const raster::Layout layout{.shape = grid_.shape(),
                              .type = type,
                              .nodata = nodata,
                              .transform = grid_.layout().transform};
  raster::forbid_sockets();
  options_.memory = memory_.spare() / 4;
  auto output = std::make_unique<raster::Output>(path, layout, options_, control_);
  memory_ = memory_.leaving_for(*output);
  outputs_.emplace(role, Member{full, layout, std::move(output)});
}

template <class Value>
void RasterSet::write(std::string_view role, const std::vector<Value>& cells) {
  const Stopwatch watch;
  const Member& member = outputs_.at(role);
  const terrain::Shape shape = grid_.shape();
  member.output->write({{}, shape}, [&](const terrain::Window& part,
                                        const raster::TakeCells& take) {
    raster::with_cell_type(member.layout.type, [&]<class Stored>(Stored) {
      std::vector<Stored> stored(part.shape.cells());
      for (std::uint64_t row = 0; row < part.shape.rows; ++row) {
        const Value* first = &cells[(part.origin.row + row) * shape.columns + part.origin.column];
        std::transform(first, first + part.shape.columns, &stored[row * part.shape.columns],
                       [](Value value) { return static_cast<Stored>(value); });
      }
      take({stored.data(), part.shape, member.layout.encoding()});
    });
  });
  seconds_writing_ += watch.seconds();
}

template void RasterSet::write(std::string_view, const std::vector<std::uint8_t>&);
template void RasterSet::write(std::string_view, const std::vector<std::uint32_t>&);
template void RasterSet::write(std::string_view, const std::vector<std::uint64_t>&);
template void RasterSet::write(std::string_view, const std::vector<double>&);

void RasterSet::commit() {
  if (empty()) return;
  memory_.release_to_gdal();
  for (const auto& [role, member] : outputs_) member.output->prepare();
  for (const auto& [role, member] : outputs_) member.output->commit();
}

}  // namespace quintet::cli
