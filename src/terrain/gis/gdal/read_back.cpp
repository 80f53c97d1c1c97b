#include "terrain/gis/gdal/read_back.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "terrain/gis/blocks.hpp"
#include "terrain/gis/gdal/band_reader.hpp"

namespace quintet::raster::gdal {
namespace {

/// With NaN for no data.
void read_numbers(BandReader& reader, const Window& window, std::vector<Number>& values) {
  const Layout& layout = reader.layout();
  std::vector<std::uint8_t> valid(window.shape.cells(), 1);
  if (layout.masked) reader.read_valid(window, valid.data());
  values.resize(valid.size());
  with_cell_type(layout.type, [&]<class T>(T) {
    std::vector<T> cells(valid.size());
    reader.read(window, cells.data());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool has_data = valid[i] != 0 && cells[i] != layout.nodata;
      values[i] = has_data ? cells[i] : std::numeric_limits<Number>::quiet_NaN();
    }
  });
}

/// Goes through the copy a block at a time, so that none is decoded twice however small the cache.
/// It reads to the end even after a difference, since the user may keep a copy that differs.
bool have_same_cells(BandReader& draft, BandReader& copy, bool flipped, const Control& control) {
  constexpr std::uint64_t kPieceCells = 1 << 16;
  const Window whole{{}, draft.layout().shape};
  Shape step = copy.block();
  if (step.rows == 1) step.columns = whole.shape.columns;
  const BlockCover blocks(whole, step);
  const std::uint64_t piece_columns = std::min(step.columns, kPieceCells);
  const auto same = [](Number a, Number b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  std::vector<Number> given;
  std::vector<Number> kept;
  bool all_same = true;
  for (std::uint64_t i = 0; i < blocks.size(); ++i) {
    control.report({"checking", i, blocks.size()});
    const Window block = overlap(blocks[i], whole);
    const BlockCover pieces({{}, block.shape}, {kPieceCells / piece_columns, piece_columns});
    for (std::uint64_t j = 0; j < pieces.size(); ++j) {
      control.throw_if_cancelled();
      Window piece = overlap(within(block, pieces[j]), block);
      const auto [rows, columns] = piece.shape;
      read_numbers(copy, piece, kept);
      if (flipped) piece.origin.row = whole.shape.rows - piece.origin.row - rows;
      read_numbers(draft, piece, given);
      for (std::size_t row = 0; row < rows; ++row) {
        const Number* const first = &given[(flipped ? rows - 1 - row : row) * columns];
        all_same = all_same && std::equal(first, first + columns, &kept[row * columns], same);
      }
    }
  }
  return all_same;
}

/// What the copy has lost, or "".
std::string loss_in_copy(BandReader& draft, BandReader& copy, const Control& control) {
  const Layout& given = draft.layout();
  const Layout& kept = copy.layout();
  if (kept.shape != given.shape) return "size";
  bool flipped = false;
  if (given.transform) {
    if (!kept.transform) return "georeferencing";
    flipped = given.transform->is_south_up() != kept.transform->is_south_up();
    const Affine expected = given.transform->facing_like(*kept.transform, given.size());
    if (!expected.matches(*kept.transform, given.size())) return "georeferencing";
  }
  if (!have_same_cells(draft, copy, flipped, control)) return "cells";
  return is_kept_as_text(given.scale, kept.scale) && is_kept_as_text(given.offset, kept.offset)
             ? ""
             : "scale and offset";
}

}  // namespace

void require_faithful_copy(const std::string& draft, const WriteRequest& request) {
  std::string loss;
  try {
    BandReader given(draft, {.band = 1}, {});
    BandReader copy(request.path, {.band = 1}, {});
    loss = loss_in_copy(given, copy, request.control);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw IoError(
        fmt::format("cannot write '{}': it does not read back, so the disk may be full: {}",
                    request.shown_name, error.what()));
  }
  if (loss.empty()) return;
  const std::string fault = fmt::format("the format of '{}' does not keep this raster's {} exactly",
                                        request.shown_name, loss);
  if (request.options.empty()) throw InputError(fault + "; write a .tif");
  request.control.warn(fault);
}

}  // namespace quintet::raster::gdal
