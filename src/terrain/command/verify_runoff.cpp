// Verifies hollows and rain: plain code works each result out again.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "check/terrain/standing_water.hpp"
#include "common/text/text.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/saved_sources.hpp"
#include "terrain/command/verify_drain_tables.hpp"
#include "terrain/engine/hollows/hollows.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::cli {
namespace {

/// The first allows for the order in which sums are added, and the second for float32.
constexpr long double kSumMargin = 1e-9;
constexpr long double kDepthMargin = 2e-7;

bool is_claimed(const Claim& claimed, long double right, long double margin) {
  return claimed.is_number() && std::abs(claimed.get<double>() - right) <= margin;
}

/// The grid and the rules that a result records.
struct SavedRunoff {
  SavedRunoff(const Claim& saved_result, const Control& steering)
      : result(saved_result),
        input(result.at("input")),
        control(steering),
        saved(input, control),
        ground(saved_ground(saved, input)),
        catchment{saved.plain(), claimed_neighbors(input)} {
    const std::string name = input.at("outlets");
    if (std::ranges::count(study::kOutletNames, name) == 0)
      throw check::Fault("outlets names no rule");
    const auto& plain = saved.plain();
    if (input.contains("sink")) {
      catchment.outlets = saved_source_cells(saved, input["sink"], catchment.neighbors, control);
    }
    const auto drains = study::choice_named<check::Drains>(study::kOutletNames, name);
    std::ranges::copy(shore_cells(plain, drains, catchment.neighbors),
                      std::back_inserter(catchment.outlets));
    std::ranges::copy(check::edge_cells(plain.rows, plain.columns),
                      std::back_inserter(catchment.outlets));
    for (std::size_t row = 0; row < plain.rows; ++row) {
      const auto [width, height, skew] = ground.sizes[ground.is_uniform() ? 0 : row];
      catchment.spacings.push_back({width, height, skew});
      catchment.areas.push_back(ground.area_in_row(row));
    }
  }

  [[nodiscard]] long double scale() const { return std::abs(saved.units().scale); }

  [[nodiscard]] std::string path_of(const std::string& name) const {
    std::error_code ignored;
    const std::string path = saved_path(std::filesystem::path(result.value("folder", "")) / name);
    return std::filesystem::exists(path, ignored) ? path : saved_path(name);
  }

  /// The cells of a grid that the result prints, or names the file of.
  [[nodiscard]] std::vector<long double> cells_of(const Claim& grid) const {
    const SavedGrid cells = grid.is_string()
                                ? SavedGrid(load_grid_file(path_of(grid), {}, {}), control)
                                : SavedGrid(Claim{{"grid", grid}}, control);
    if (cells.grid().shape() == saved.grid().shape()) return cells.plain().heights;
    throw check::Fault("the result has another shape than the grid");
  }

  [[nodiscard]] std::string cell_text(std::size_t cell) const {
    return fmt::format("cell [{}, {}]", cell / saved.plain().columns, cell % saved.plain().columns);
  }

  const Claim& result;
  const Claim& input;
  const Control& control;
  SavedGrid saved;
  study::GroundSizes ground;
  check::Catchment catchment;
};

/// A result holds no directions, so it gets the engine's, which the plain code then checks.
std::vector<std::uint8_t> runoff_directions(const SavedRunoff& run) {
  const SavedGrid& saved = run.saved;
  std::vector<std::uint8_t> codes(saved.plain().heights.size());
  std::vector<std::uint8_t> outlets(codes.size());
  for (const std::size_t cell : run.catchment.outlets) outlets[cell] = 1;
  const auto rules = study::runoff_rules(run.ground, saved.units(), terrain::Outlets::edge,
                                         static_cast<terrain::Neighbors>(run.catchment.neighbors),
                                         {.mask = {outlets.data()}});
  raster::with_cell_type(saved.type(), [&]<class Number>(Number) {
    std::vector<Number> cells;
    std::vector<std::uint8_t> valid;
    for (const long double height : saved.plain().heights) {
      valid.push_back(std::isnan(height) ? 0 : 1);
      cells.push_back(static_cast<Number>(std::isnan(height) ? 0 : saved.stored(height)));
    }
    const terrain::Encoding encoding{.type = saved.type(), .reversed = saved.units().scale < 0};
    terrain::find_directions({cells.data(), saved.grid().shape(), encoding, 0, {valid.data()}},
                             rules, codes, run.control);
  });
  return codes;
}

std::vector<check::PlainHollow> listed_hollows(const SavedRunoff& run) {
  const auto text = [&](const char* key) { return run.input.at(key).get<std::string>(); };
  const terrain::HollowFilter least = study::hollow_filter(
      {study::read_depth(text("min_depth")), study::read_area(text("min_area")),
       study::read_volume(text("min_volume")).amount},
      run.ground, run.saved.type());
  return plain_hollows(run.catchment, runoff_directions(run),
                       [&](const check::PlainHollow& hollow) {
                         return hollow.max_depth * run.scale() >= least.max_depth &&
                                hollow.cells.size() >= least.cells && hollow.area >= least.area &&
                                hollow.volume * run.scale() >= least.volume;
                       });
}

/// Returns the name of the first column in which `row` is wrong, leaving out `downstream`.
std::optional<std::string_view> wrong_column(const SavedRunoff& run, const Claim& row,
                                             const check::PlainHollow& hollow) {
  const notation::Units units = run.saved.units();
  const std::size_t columns = run.saved.plain().columns;
  const terrain::Cell pour{hollow.pour / columns, hollow.pour % columns};
  const study::Point place = study::pour_position(placement_of(run.saved.grid()), pour);
  const long double level = run.saved.stored(hollow.level) * units.scale;
  if (!is_claimed(row.at("level"), level + units.offset,
                  (run.saved.type() == terrain::CellType::float32 ? kDepthMargin : 1e-15) *
                      (std::abs(level) + std::abs(units.offset)))) {
    return "level";
  }
  // The cells of a piped raster are recorded, but not where they lie.
  const long double place_margin = run.input.contains("cell_sizes") ? 1e300L : 1e-12;
  for (const auto& [name, right, margin] :
       std::initializer_list<std::tuple<const char*, long double, long double>>{
           {"max_depth", hollow.max_depth * run.scale(), kDepthMargin},
           {"cells", hollow.cells.size(), 0},
           {"area", hollow.area, kSumMargin},
           {"volume", hollow.volume * run.scale() * run.ground.height_unit, kSumMargin},
           {"pour_row", pour.row, 0},
           {"pour_col", pour.column, 0},
           {"pour_x", place.x, place_margin},
           {"pour_y", place.y, place_margin},
           {"catchment_area", hollow.catchment_area, kSumMargin}}) {
    if (!is_claimed(row.at(name), right, margin * std::abs(right))) return name;
  }
  return std::nullopt;
}

/// Returns the id that the table gives to each of `hollows`.
std::vector<std::size_t> claimed_hollow_ids(const SavedRunoff& run, const Claim& table,
                                            const std::vector<check::PlainHollow>& hollows) {
  // Hollows may share a pour point. Of those, two with the same figures are told apart by order.
  std::multimap<std::size_t, std::size_t> unclaimed;
  for (std::size_t i = 0; i < hollows.size(); ++i) unclaimed.emplace(hollows[i].pour, i);
  std::vector<std::size_t> ids(hollows.size());
  for (std::size_t id = 1; id <= table.size(); ++id) {
    const Claim& row = table[id - 1];
    if (row.at("id") != id || (id > 1 && row.at("volume") > table[id - 2]["volume"])) {
      throw check::Fault(fmt::format("row {} of the table is out of order", id));
    }
    const std::size_t pour =
        run.saved.cell(Claim::array({row.at("pour_row"), row.at("pour_col")}), "a pour point");
    const auto [first, last] = unclaimed.equal_range(pour);
    const auto match = std::find_if(first, last, [&](const auto& entry) {
      return !wrong_column(run, row, hollows[entry.second]);
    });
    if (match == last) {
      throw check::Fault(
          fmt::format("hollow {} has the wrong {}", id,
                      first == last ? "pour point"
                                    : wrong_column(run, row, hollows[first->second]).value_or("")));
    }
    ids[match->second] = id;
    unclaimed.erase(match);
  }
  return ids;
}

std::vector<long double> saved_rain(const SavedRunoff& run) {
  const Claim& given = run.input.at("rain");
  const long double metres_per_step = run.scale() * run.ground.height_unit;
  std::vector<long double> rain(run.saved.plain().heights.size());
  if (given.is_string()) {
    std::ranges::fill(rain, study::read_depth(given.get<std::string>()) / metres_per_step);
    return rain;
  }
  const SavedGrid file(given, run.control);
  if (file.grid().shape() != run.saved.grid().shape())
    throw check::Fault("the rain has another shape than the grid");
  const double unit =
      study::metres_in_height_unit(run.input.at("rain_unit").get<std::string>()).value_or(1);
  for (std::size_t cell = 0; cell < rain.size(); ++cell) {
    const long double depth =
        file.stored(file.plain().heights[cell]) * file.units().scale + file.units().offset;
    if (depth > 0) rain[cell] = depth * unit / metres_per_step;
  }
  return rain;
}

}  // namespace

check::Verdict verify_hollows(const Claim& result, const Control& control) {
  const SavedRunoff run(result, control);
  const std::vector<check::PlainHollow> hollows = listed_hollows(run);
  const Claim& table = claimed_list(result.at("table"), "table");
  if (table.size() != hollows.size() || result.at("answer") != hollows.size()) {
    throw check::Fault(
        fmt::format("{} should be listed", notation::counted(hollows.size(), "hollow")));
  }
  const std::vector<std::size_t> ids = claimed_hollow_ids(run, table, hollows);
  for (std::size_t i = 0; i < hollows.size(); ++i) {
    const Claim right =
        hollows[i].downstream == 0 ? Claim() : Claim(ids[hollows[i].downstream - 1]);
    if (table[ids[i] - 1].at("downstream") == right) continue;
    throw check::Fault(fmt::format("hollow {} has the wrong downstream", ids[i]));
  }
  check::Verdict verdict{
      {fmt::format("a plain Priority-Flood gives the same {}",
                   notation::counted(hollows.size(), "hollow")),
       "their pour points and catchments follow the steepest ways down the filled surface"}};
  const Claim& files = result.at("files");
  std::vector<long double> labels(run.saved.plain().heights.size(), NAN);
  for (std::size_t i = 0; i < hollows.size(); ++i) {
    for (const std::size_t cell : hollows[i].cells) labels[cell] = ids[i];
  }
  if (files.contains("hollows")) {
    check_hollow_table({result, run.path_of(files["hollows"]), run.saved.grid(), control}, labels,
                       verdict);
  }
  if (!files.contains("labels")) return verdict;
  const std::vector<long double> written = run.cells_of(files["labels"]);
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (std::isnan(labels[cell]) ? std::isnan(written[cell]) : written[cell] == labels[cell])
      continue;
    throw check::Fault(run.cell_text(cell) + " has the wrong label");
  }
  verdict.checked.emplace_back("each cell has its hollow's label");
  return verdict;
}

check::Verdict verify_rain(const Claim& result, const Control& control) {
  const SavedRunoff run(result, control);
  const check::PlainRain plain = rain_drop_by_drop(run.catchment, saved_rain(run));
  long double held = 0;
  for (std::size_t cell = 0; cell < plain.depths.size(); ++cell)
    held += plain.depths[cell] * run.catchment.area_of(cell);
  const long double unit = run.scale() * run.ground.height_unit;
  for (const auto& [name, right, size] :
       {std::tuple{"fallen", plain.fallen, plain.fallen}, std::tuple{"held", held, held},
        std::tuple{"lost", plain.lost, plain.fallen}}) {
    if (is_claimed(result.at(name), right * unit, kSumMargin * size * unit)) continue;
    throw check::Fault(
        fmt::format("the volume {} should be {}", name, static_cast<double>(right * unit)));
  }
  check::Verdict verdict{{"following the rain drop by drop gives the same volumes"}};
  if (result.at("answer").is_null()) return verdict;
  const std::vector<long double> depths = run.cells_of(result["answer"]);
  // A cell at the shore may be just wet in one sum and just dry in the other.
  const long double shore = kSumMargin * std::ranges::max(plain.depths) * run.scale();
  for (std::size_t cell = 0; cell < depths.size(); ++cell) {
    const long double right = plain.depths[cell] * run.scale();
    const bool is_dry = std::isnan(depths[cell]);
    if ((is_dry || depths[cell] > 0) &&
        std::abs((is_dry ? 0 : depths[cell]) - right) <= kDepthMargin * right + shore)
      continue;
    throw check::Fault(
        fmt::format("{} should be {}", run.cell_text(cell),
                    right > 0 ? notation::level_text(static_cast<double>(right)) : "dry"));
  }
  verdict.checked.push_back(
      fmt::format("it gives the same depth in {}", notation::counted(depths.size(), "cell")));
  return verdict;
}

}  // namespace quintet::cli
