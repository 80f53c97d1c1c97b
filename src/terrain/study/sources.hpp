#pragma once

// Where water starts, and what to tell the user when it cannot.

#include <optional>
#include <string>
#include <string_view>

#include "quintet/terrain/stream.hpp"
#include "terrain/engine/seas.hpp"
#include "terrain/study/footprint.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

/// Sets a byte of `sources`, whose rows are `stride` apart, for each cell of `mask` that has data
/// and is not 0 in real units. The other bytes are left as they are, so that masks add up.
void mark_sources(const terrain::GridView& mask, notation::Units units, std::uint8_t* sources,
                  std::size_t stride);

/// The cells at which shapes are a source.
struct ShapeCells {
  Footprint sea;      ///< Those whose centres the polygons hold. They do not count as land.
  Footprint touched;  ///< Those that the lines and points touch.
};

/// It warns if there are none. `title` names the shapes.
ShapeCells cells_under(const Table& shapes, terrain::Shape shape, const Rasterizer& rasterize,
                       std::string_view title, const Control& control);

/// The cell nearest to `cell`, counted in rows and columns, that has data, or else that has none.
/// It reads little more of the grid than lies that near.
std::optional<terrain::Cell> nearest_cell(const terrain::GridReader& grid, terrain::Cell cell,
                                          bool with_data, const Control& control);

/// Warns if a flood from all no data starts at several `seas`, which must be joined already.
void warn_of_several_seas(const terrain::Seas& seas, std::string_view option,
                          const Control& control);

/// Warns if `seas` run on along a side of the grid in a strip one cell wide. Clipping and warping
/// leave such strips, and water rises from them behind any dike.
void warn_of_side_strip(const terrain::Seas& seas, terrain::Shape shape, std::string_view option,
                        const Control& control);

/// In these, `title` names the grid, and `option` is the front end's name for the point or source.
std::string no_data_anywhere(std::string_view title);
std::string no_data_at(terrain::Cell cell, std::string_view title, std::string_view option,
                       std::optional<terrain::Cell> nearest = {});
std::string no_sea_at(terrain::Cell cell, std::string_view title, std::string_view option,
                      std::optional<terrain::Cell> nearest = {});
std::string nothing_flooded(std::string_view option);
inline constexpr std::string_view kNothingDrains = "no cell reaches an outlet, so none is raised";

}  // namespace quintet::study
