#include "quintet/terrain/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <numeric>
#include <tuple>

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/route_search.hpp"
#include "terrain/engine/seas.hpp"
#include "terrain/engine/stream_places.hpp"
#include "terrain/engine/typed_row.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {
namespace {

/// Marks are read in pieces of this shape, so that they need little memory of their own.
constexpr Shape kMarkedPiece{256, 1024};

/// More than any grid in memory needs, and exact as a double.
constexpr std::uint64_t kAmpleMemory = std::uint64_t{1} << 60;

void copy_window(const void* from, std::size_t stride, Shape shape, std::size_t bytes, void* to) {
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    std::memcpy(static_cast<std::byte*>(to) + row * shape.columns * bytes,
                static_cast<const std::byte*>(from) + row * stride * bytes, shape.columns * bytes);
  }
}

GridReader reader_over(const GridView& grid) {
  GridReader reader{grid.shape(), grid.encoding()};
  reader.read_cells = [grid](const Window& window, void* cells) {
    copy_window(address_of(grid, window.origin), grid.stride(), window.shape,
                size_of(grid.encoding().type), cells);
  };
  if (grid.valid().bytes == nullptr) return reader;
  reader.read_valid = [grid](const Window& window, std::uint8_t* valid) {
    copy_window(grid.part(window).valid().bytes, grid.valid().stride, window.shape, 1, valid);
  };
  return reader;
}

void mark_edge(Shape shape, const Window& window, std::uint8_t* bytes) {
  const std::uint64_t columns = window.shape.columns;
  for (std::uint64_t row = window.origin.row; row < end_row(window); ++row, bytes += columns) {
    if (row == 0 || row == shape.rows - 1) std::fill_n(bytes, columns, 1);
    if (window.origin.column == 0) bytes[0] = 1;
    if (end_column(window) == shape.columns) bytes[columns - 1] = 1;
  }
}

struct Landfall {
  Height level;
  Cell cell;
};

/// Makes `best` the marked cell that is reached first, and of equals the first in reading order.
template <class T>
void find_landfall(Cell origin, const GridView& levels, const std::uint8_t* marks,
                   std::optional<Landfall>& best) {
  const bool reversed = levels.encoding().reversed;
  for (std::uint64_t row = 0; row < levels.shape().rows; ++row) {
    const TypedRow<T> water(levels, row);
    for (std::uint64_t column = 0; column < levels.shape().columns; ++column) {
      if (*marks++ == 0 || !water.has_data(column)) continue;
      const T level = water[column];
      const Cell cell{origin.row + row, origin.column + column};
      if (best) {
        const T known = std::get<T>(best->level);
        const bool is_earlier =
            std::tie(cell.row, cell.column) < std::tie(best->cell.row, best->cell.column);
        if (level == known ? !is_earlier : (level < known) == reversed) continue;
      }
      best = {level, cell};
    }
  }
}

std::optional<Landfall> first_landfall(GridReader grid, std::uint64_t memory, const MarkCells& from,
                                       const MarkCells& to, Neighbors neighbors,
                                       const Control& control) {
  std::optional<Landfall> best;
  std::vector<std::uint8_t> marks;
  const auto search = [&](const Window& window, const GridView&, const GridView& levels) {
    for (const Window& piece : cut({{}, window.shape}, kMarkedPiece)) {
      const Cell origin{window.origin.row + piece.origin.row,
                        window.origin.column + piece.origin.column};
      marks.resize(piece.shape.cells());
      to({origin, piece.shape}, marks.data());
      std::visit(
          [&]<class T>(T) { find_landfall<T>(origin, levels.part(piece), marks.data(), best); },
          zero_of(grid.encoding.type));
    }
  };
  grid.read_sources = from;
  flood(grid, memory, search, {}, neighbors, control);
  return best;
}

std::optional<Crossing> route_between(const GridReader& grid, std::uint64_t memory,
                                      const Height& level, const MarkCells& from,
                                      const MarkCells& to, Neighbors neighbors,
                                      const Control& control) {
  const Shape largest{std::min(kMarkedPiece.rows, grid.shape.rows),
                      std::min(kMarkedPiece.columns, grid.shape.columns)};
  const double bytes =
      RouteSearch::bytes_for(grid.shape) +
      (WindowBuffer::bytes_per_cell(grid) + 2) * static_cast<double>(largest.cells());
  if (bytes > static_cast<double>(memory)) return std::nullopt;
  RouteSearch search(grid.shape, level);
  WindowBuffer buffer(grid);
  std::vector<std::uint8_t> starts(largest.cells());
  std::vector<std::uint8_t> goals(largest.cells());
  for (const Window& piece : cut({{}, grid.shape}, kMarkedPiece)) {
    control.throw_if_cancelled();
    search.add(piece.origin, buffer.read(piece));
    from(piece, starts.data());
    to(piece, goals.data());
    search.mark_ends(piece, starts.data(), goals.data());
  }
  return search.find_marked_route(neighbors, memory - static_cast<std::uint64_t>(bytes), control);
}

using PairLevels = std::function<std::vector<std::optional<Height>>(std::span<const Pair>)>;

/// A route may leave its lake at the level and dip into the same lake again, so each dip that has
/// another rise after it is asked about.
Cell find_spill(const Crossing& crossing, const std::vector<bool>& at_level,
                const PairLevels& levels_of) {
  const std::vector<Cell>& route = crossing.route;
  if (at_level.front()) return route.front();
  std::vector<Cell> rises;
  std::vector<Pair> dips;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (!at_level[i] || at_level[i - 1]) continue;
    rises.push_back(route[i]);
    dips.push_back({route.front(), route[i - 1]});
  }
  if (rises.empty()) throw InputError("no cell of the route stands at its level");
  if (rises.size() == 1) return rises.front();
  const std::vector<std::optional<Height>> levels = levels_of(dips);
  std::size_t last = rises.size() - 1;
  while (last > 0 && levels[last] == crossing.level) --last;
  return rises[last];
}

void require_route(Shape shape, const Crossing& crossing) {
  if (crossing.route.empty()) throw InputError("the crossing has no route");
  for (const Cell cell : crossing.route) require_inside(shape, cell, "the route's cell");
}

}  // namespace

MarkCells marks_of(const GridReader& grid, std::uint64_t memory, const Sources& sources,
                   Neighbors neighbors, const Control& control) {
  WindowBuffer buffer(grid);
  for (const Cell cell : sources.cells) {
    require_inside(grid.shape, cell, "the source");
    if (!buffer.read({cell, {1, 1}}).at({})) throw InputError(no_data_message(cell, "the source"));
  }
  std::shared_ptr<const Seas> seas;
  if (sources.nodata) seas = std::make_shared<Seas>(Seas::of(grid, neighbors, memory, control));
  return [shape = grid.shape, read_mask = grid.read_sources, sources, seas](const Window& window,
                                                                            std::uint8_t* bytes) {
    if (read_mask) {
      read_mask(window, bytes);
    } else if (const MaskView mask = mask_from(sources.mask, shape.columns, window.origin);
               mask.bytes != nullptr) {
      copy_window(mask.bytes, mask.stride, window.shape, 1, bytes);
    } else {
      std::fill_n(bytes, window.shape.cells(), 0);
    }
    if (seas) seas->mark_with_shores(window, bytes);
    if (sources.edge) mark_edge(shape, window, bytes);
    for (const Cell cell : sources.cells) {
      if (!contains(window, cell)) continue;
      bytes[(cell.row - window.origin.row) * window.shape.columns + cell.column -
            window.origin.column] = 1;
    }
  };
}

std::optional<Height> level_between(const GridReader& grid, std::uint64_t memory,
                                    const MarkCells& from, const MarkCells& to, Neighbors neighbors,
                                    const Control& control) {
  const auto landfall = first_landfall(grid, memory, from, to, neighbors, control);
  return landfall ? std::optional(landfall->level) : std::nullopt;
}

std::optional<Crossing> swim_between(const GridReader& grid, std::uint64_t memory,
                                     const MarkCells& from, const MarkCells& to,
                                     Neighbors neighbors, const Control& control) {
  const auto goal = first_landfall(grid, memory, from, to, neighbors, control);
  if (!goal) return std::nullopt;
  if (auto crossing = route_between(grid, memory, goal->level, from, to, neighbors, control)) {
    return crossing;
  }
  // The search did not fit. Any two ends that this level joins have a pass, though not the route.
  const MarkCells goal_alone =
      marks_of({grid.shape, grid.encoding, grid.read_cells, grid.read_valid}, memory,
               {{goal->cell}}, neighbors, control);
  const auto start = first_landfall(grid, memory, goal_alone, from, neighbors, control);
  if (!start) throw IoError("the grid changed while it was being read");
  auto crossing = swim_route(grid, memory, start->cell, goal->cell, neighbors, control);
  if (crossing) crossing->route.clear();
  return crossing;
}

Cell spill_of(const GridReader& grid, std::uint64_t memory, const Crossing& crossing,
              Neighbors neighbors, const Control& control) {
  require_route(grid.shape, crossing);
  constexpr std::uint64_t kSide = 256;
  const std::vector<Cell>& route = crossing.route;
  std::vector<bool> at_level(route.size());
  WindowBuffer buffer(grid);
  Window tile;
  std::optional<GridView> cells;
  // The pass is the first cell at the level, so those before it need not be read.
  for (auto step = std::ranges::find(route, crossing.pass); step != route.end(); ++step) {
    if (!cells || !contains(tile, *step)) {
      control.throw_if_cancelled();
      const Cell corner{step->row / kSide * kSide, step->column / kSide * kSide};
      tile = {corner,
              {std::min(kSide, grid.shape.rows - corner.row),
               std::min(kSide, grid.shape.columns - corner.column)}};
      cells = buffer.read(tile);
    }
    at_level[step - route.begin()] =
        cells->at({step->row - tile.origin.row, step->column - tile.origin.column}) ==
        crossing.level;
  }
  return find_spill(crossing, at_level, [&](std::span<const Pair> pairs) {
    return swim_pairs(grid, memory, pairs, neighbors, control);
  });
}

void mark_shore(const GridView& grid, Cell sea, std::span<std::uint8_t> shore,
                Neighbors neighbors) {
  const Shape shape = grid.shape();
  if (grid.at(sea)) {
    throw InputError(
        fmt::format("cell [{}, {}] has data, so it is in no sea", sea.row, sea.column));
  }
  if (shore.size() != shape.cells()) throw InputError("there is not one byte for each cell");
  Seas seas(neighbors, kAmpleMemory);
  seas.add({}, grid);
  seas.join();
  seas.keep_those_at({&sea, 1});
  std::vector<std::uint8_t> marks(shape.columns);
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    std::ranges::fill(marks, 0);
    seas.mark_with_shores({{row, 0}, {1, shape.columns}}, marks.data());
    const auto keep_land = [&]<class T>(T) {
      const TypedRow<T> cells(grid, row);
      for (std::uint64_t column = 0; column < shape.columns; ++column) {
        if (marks[column] != 0 && cells.has_data(column)) shore[row * shape.columns + column] = 1;
      }
    };
    std::visit(keep_land, zero_of(grid.encoding().type));
  }
}

std::optional<Crossing> swim_between(const GridView& grid, const Sources& from, const Sources& to,
                                     Neighbors neighbors, const Control& control) {
  const GridReader reader = reader_over(grid);
  const MarkCells starts = marks_of(reader, kAmpleMemory, from, neighbors, control);
  const MarkCells goals = marks_of(reader, kAmpleMemory, to, neighbors, control);
  return swim_between(reader, kAmpleMemory, starts, goals, neighbors, control);
}

Cell spill_of(const GridView& grid, const Crossing& crossing, Neighbors neighbors,
              const Control& control) {
  require_route(grid.shape(), crossing);
  std::vector<bool> at_level;
  at_level.reserve(crossing.route.size());
  for (const Cell cell : crossing.route) at_level.push_back(grid.at(cell) == crossing.level);
  return find_spill(crossing, at_level, [&](std::span<const Pair> pairs) {
    return swim_pairs(grid, pairs, neighbors, control);
  });
}

}  // namespace quintet::terrain
