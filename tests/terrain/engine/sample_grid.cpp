#include "sample_grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "check/terrain/landscapes.hpp"

namespace quintet::terrain {
namespace {

constexpr long double kNoHeight = std::numeric_limits<long double>::quiet_NaN();

Height height_of_rank(CellType type, std::size_t rank, std::size_t ranks, bool extremes,
                      check::Random& random) {
  return std::visit(
      [&]<class Number>(Number) -> Height {
        using Limits = std::numeric_limits<Number>;
        if (extremes && rank + 1 == ranks) {
          return Limits::has_infinity ? Limits::infinity() : Limits::max();
        }
        if (extremes && rank == 0) {
          return Limits::has_infinity ? static_cast<Number>(-Limits::infinity()) : Limits::min();
        }
        const std::size_t span = std::min<std::size_t>(ranks, sizeof(Number) == 1 ? 250 : 60000);
        const auto step = static_cast<std::int64_t>(rank * span / ranks);
        const auto number = static_cast<Number>(step - std::int64_t(span / 2) * Limits::is_signed);
        return number == 0 && random.chance(0.5) ? static_cast<Number>(-number) : number;
      },
      zero_of(type));
}

long double number_of(const Height& height) {
  return std::visit([](auto number) { return static_cast<long double>(number); }, height);
}

check::Terrain<float> any_landscape(std::size_t rows, std::size_t columns, check::Random& random) {
  switch (random.below(8)) {
    case 0:
      return check::fractal_terrain(rows, columns, random.next());
    case 1:
      return check::permutation_terrain(rows, columns, random.next());
    case 2:
      return check::spiral_terrain(rows, columns);
    case 3:
      return check::maze_terrain(rows, columns, random.next());
    case 4:
      return check::flat_terrain(rows, columns);
    case 5:
      return check::checkerboard_terrain(rows, columns, random.next());
    default:
      return check::tied_terrain(rows, columns, random.between(2, 6), random.next());
  }
}

void copy_rows(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
               Shape shape, std::size_t bytes) {
  for (std::size_t row = 0; row < shape.rows; ++row) {
    std::memcpy(static_cast<std::byte*>(to) + row * to_stride * bytes,
                static_cast<const std::byte*>(from) + row * from_stride * bytes,
                shape.columns * bytes);
  }
}

}  // namespace

SampleGrid::SampleGrid(const check::Terrain<float>& terrain, CellType type, check::Random& random)
    : shape{terrain.rows, terrain.columns},
      encoding{type, std::nullopt, random.chance(0.25)},
      stride(shape.columns + random.below(3U)),
      cells(shape.rows * stride * size_of(type)),
      reference{terrain.rows, terrain.columns} {
  std::vector<float> ranks = terrain.heights;
  std::erase_if(ranks, [](float height) { return std::isnan(height); });
  ranks.push_back(terrain.heights[0] > 0 ? terrain.heights[0] : 0);
  std::sort(ranks.begin(), ranks.end());
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  const bool extremes = random.chance(0.5);
  const auto of_rank = [&](std::size_t rank) {
    return height_of_rank(type, rank, ranks.size(), extremes, random);
  };
  if (random.chance(0.3)) encoding.nodata = of_rank(random.below(ranks.size()));
  const bool is_float = type == CellType::float32 || type == CellType::float64;
  if ((!is_float && !encoding.nodata) || random.chance(0.3)) valid.assign(shape.rows * stride, 3);

  for (std::size_t index = 0; index < shape.cells(); ++index) {
    const std::size_t offset = index / shape.columns * stride + index % shape.columns;
    const float given = terrain.heights[index];
    Height height = of_rank(std::lower_bound(ranks.begin(), ranks.end(), given) - ranks.begin());
    if (std::isnan(given)) {
      if (is_float && random.chance(0.5)) {
        height = type == CellType::float32 ? Height(-given) : Height(double{given});
      } else if (!valid.empty()) {
        height = of_rank(random.below(ranks.size()));
        valid[offset] = 0;
      } else {
        height = encoding.nodata.value_or(height);
      }
    }
    std::visit([&](auto v) { std::memcpy(&cells[offset * sizeof v], &v, sizeof v); }, height);
    const bool missing = height == encoding.nodata || (!valid.empty() && valid[offset] == 0);
    reference.heights.push_back(missing ? kNoHeight : *plain(height));
  }
}

SampleGrid SampleGrid::any(std::uint64_t longest, check::Random& random) {
  const auto length = [&] { return random.chance(0.08) ? 1 : 1 + random.below(longest); };
  const std::size_t rows = length();
  check::Terrain<float> terrain = any_landscape(rows, length(), random);
  if (random.chance(0.5)) check::punch_holes(terrain, 0.6 * random.unit(), random.next());
  return {terrain, static_cast<CellType>(random.below(10)), random};
}

GridView SampleGrid::view() const {
  return {cells.data(), shape, encoding, stride, {valid.empty() ? nullptr : valid.data(), stride}};
}

GridReader SampleGrid::reader() const {
  GridReader reader{shape, encoding};
  reader.read_cells = [this](const Window& window, void* to) {
    copy_rows(view().part(window).cells(), stride, to, window.shape.columns, window.shape,
              size_of(encoding.type));
  };
  if (valid.empty()) return reader;
  reader.read_valid = [this](const Window& window, std::uint8_t* to) {
    copy_rows(view().part(window).valid().bytes, stride, to, window.shape.columns, window.shape, 1);
  };
  return reader;
}

std::optional<Cell> SampleGrid::any_cell_with_data(check::Random& random) const {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Cell cell{random.below(shape.rows), random.below(shape.columns)};
    if (!std::isnan(reference.heights[index_of(cell)])) return cell;
  }
  return std::nullopt;
}

std::optional<long double> SampleGrid::plain(const std::optional<Height>& height) const {
  if (!height) return std::nullopt;
  return encoding.reversed ? -number_of(*height) : number_of(*height);
}

SampleTask::SampleTask(const SampleGrid& grid, check::Random& random)
    : task{grid.shape, static_cast<Outlets>(random.below(3)), any_neighbors(random)} {
  const auto* outlets = std::get_if<Outlets>(&task.water);
  check::Drains drains = check::Drains::edge;
  if (*outlets == Outlets::nodata) drains = check::Drains::nodata;
  if (*outlets == Outlets::outer_nodata) drains = check::Drains::outer_nodata;
  bool edge = true;
  const bool floods = random.chance(0.5);
  if (floods || random.chance(0.4)) {
    Sources given{{}, random.chance(0.2), random.chance(0.2)};
    edge = !floods || given.edge;
    if (floods) drains = check::Drains::edge;
    if (given.nodata) drains = check::Drains::nodata;
    for (int left = random.below(3); left > 0; --left) {
      const auto cell = grid.any_cell_with_data(random);
      if (!cell) continue;
      given.cells.push_back(*cell);
      sources.push_back(grid.index_of(*cell));
    }
    mask.resize(random.chance(0.3) ? grid.shape.cells() : 0);
    for (std::size_t index = 0; index < mask.size(); ++index) {
      mask[index] = random.chance(0.03) ? 9 : 0;
      if (mask[index] != 0) sources.push_back(index);
    }
    if (!mask.empty()) given.mask = {mask.data()};
    if (floods) task.water = given;
    if (!floods) task.sinks = given;
  }
  const int neighbors = static_cast<int>(task.neighbors);
  for (const auto cell : shore_cells(grid.reference, drains, neighbors)) sources.push_back(cell);
  if (!edge) return;
  for (const auto cell : check::edge_cells(grid.shape.rows, grid.shape.columns)) {
    sources.push_back(cell);
  }
}

void Raised::paste(const Window& window, Shape whole, const GridView& levels) {
  const std::size_t bytes = size_of(levels.encoding().type);
  const std::size_t first = window.origin.row * whole.columns + window.origin.column;
  const std::size_t columns = window.shape.columns;
  copy_rows(levels.cells(), columns, &cells[first * bytes], whole.columns, window.shape, bytes);
  copy_rows(levels.valid().bytes, columns, &valid[first], whole.columns, window.shape, 1);
}

Raised solve_in_memory(const SampleGrid& grid, const Task& task, const Control& control) {
  Raised raised(grid);
  const auto* sources = std::get_if<Sources>(&task.water);
  raised.coverage = sources != nullptr
                        ? flood(grid.view(), raised.output(), *sources, task.neighbors, control)
                        : fill(grid.view(), raised.output(), std::get<Outlets>(task.water),
                               task.sinks, task.neighbors, control);
  return raised;
}

testing::AssertionResult matches_reference(const SampleGrid& grid, const SampleTask& sample,
                                           const Raised& raised) {
  const std::vector<long double> levels =
      flood_levels(grid.reference, sample.sources, static_cast<int>(sample.task.neighbors));
  const bool floods = std::holds_alternative<Sources>(sample.task.water);
  const bool shows_missing = grid.encoding.nodata || grid.encoding.type >= CellType::float32;
  const std::size_t bytes = size_of(grid.encoding.type);
  const GridView result(raised.cells.data(), grid.shape, grid.encoding);
  Coverage coverage;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const Cell cell{index / grid.shape.columns, index % grid.shape.columns};
    const bool has_data = !std::isnan(grid.reference.heights[index]);
    const bool reached = !std::isnan(levels[index]);
    const bool lost = floods && has_data && !reached;
    coverage = {coverage.with_data + has_data, coverage.reached + reached};
    bool right =
        std::memcmp(&raised.cells[index * bytes],
                    &grid.cells[(cell.row * grid.stride + cell.column) * bytes], bytes) == 0;
    if (lost && shows_missing) right = !result.at(cell);
    if (levels[index] > grid.reference.heights[index]) {
      right = grid.plain(result.at(cell)) == levels[index];
    }
    if (!right || raised.valid[index] != (has_data && !lost ? 255 : 0)) {
      return testing::AssertionFailure()
             << "cell " << cell.row << ',' << cell.column << " should be " << levels[index];
    }
  }
  if (coverage != raised.coverage) return testing::AssertionFailure() << "the counts are wrong";
  return testing::AssertionSuccess();
}

testing::AssertionResult is_best_crossing(const SampleGrid& grid, Pair ends, Neighbors neighbors,
                                          const std::optional<Crossing>& crossing) {
  const std::size_t from = grid.index_of(ends.from);
  const std::size_t to = grid.index_of(ends.to);
  const auto level = swim_level(grid.reference, from, to, static_cast<int>(neighbors));
  if (!level && !crossing) return testing::AssertionSuccess();
  if (!crossing || grid.plain(crossing->level) != level) {
    return testing::AssertionFailure() << "the level is wrong";
  }
  const std::vector<Cell>& route = crossing->route;
  if (route.size() != route_length(grid.reference, from, to, *level, static_cast<int>(neighbors)) ||
      route.front() != ends.from || route.back() != ends.to) {
    return testing::AssertionFailure() << "the route has the wrong length or ends";
  }
  std::optional<Cell> pass;
  Cell before = route.front();
  for (const Cell cell : route) {
    const auto down = std::abs(static_cast<std::int64_t>(cell.row - before.row));
    const auto across = std::abs(static_cast<std::int64_t>(cell.column - before.column));
    const long double height = grid.reference.heights.at(grid.index_of(cell));
    if ((neighbors == Neighbors::four ? down + across : std::max(down, across)) > 1 ||
        !(height <= *level)) {
      return testing::AssertionFailure() << "the route jumps, or leaves the water";
    }
    if (!pass && height == *level) pass = cell;
    before = cell;
  }
  if (pass != crossing->pass) return testing::AssertionFailure() << "the pass is wrong";
  return testing::AssertionSuccess();
}

}  // namespace quintet::terrain
