// Verifies hollows: plain code finds them again, with their catchments.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/text/text.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/saved_runoff.hpp"
#include "terrain/command/verify_drain_tables.hpp"
#include "terrain/engine/hollows/hollows.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::cli {
namespace {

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
      study::read_least_hollow({"min_depth", text("min_depth")}, {"min_area", text("min_area")},
                               {"min_volume", text("min_volume")}),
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

}  // namespace quintet::cli
