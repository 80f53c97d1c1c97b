#include "terrain/command/verify_stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/terrain/stages.hpp"
#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"
#include "common/text/table.hpp"
#include "terrain/gis/vector_output.hpp"
#include "terrain/study/stage_table.hpp"

namespace quintet::cli {
namespace {

/// Sums of real numbers depend a little on how they are added, and `slack` allows for more.
bool is_near_sum(long double claimed, long double right, long double slack = 0) {
  return claimed == static_cast<double>(right) ||
         (std::isfinite(right) && std::abs(claimed - right) <= 1e-9L * std::abs(right) + slack);
}

long double claimed_amount(const Claim& value) {
  return value == "inf" ? HUGE_VAL : value.get<double>();
}

void require_amount(const Claim& holder, const char* key, long double right, std::string_view where,
                    long double slack = 0) {
  if (is_near_sum(claimed_amount(holder.at(key)), right, slack)) return;
  throw check::Fault(fmt::format("{}{} should be {}", key, where, static_cast<double>(right)));
}

void require_units(const Claim& result, const study::GroundSizes& ground) {
  const Claim& units = result.at("units");
  const bool knows_system = !result.at("input").contains("cell_sizes");
  if (units.at("metres_per_height_unit") != ground.height_unit ||
      (knows_system && (units.at("area") != std::string(ground.area_unit()) ||
                        units.at("volume") != std::string(ground.volume_unit())))) {
    throw check::Fault("the units are not those of the grid");
  }
}

study::Table csv_table(const std::string& path) {
  const notation::Text text = InputFile(path).read_text();
  notation::TableReader reader(text, ',');
  study::Table table;
  std::vector<std::string_view> cells;
  if (reader.next(cells)) {
    for (const std::string_view name : cells) table.columns.push_back({std::string(name)});
  }
  while (reader.next(cells)) {
    std::vector<study::Value>& values = table.rows.emplace_back().values;
    for (const std::string_view cell : cells) {
      values.emplace_back(cell == "inf"
                              ? HUGE_VAL
                              : static_cast<double>(notation::parse_level(cell).value_or(NAN)));
    }
    values.resize(table.columns.size());
  }
  return table;
}

long double number_of(const study::Value& value) {
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) return *whole;
  const auto* const real = std::get_if<double>(&value);
  return real != nullptr ? *real : NAN;
}

void require_same_rows(const study::Table& table, const Claim& rows, const std::string& path) {
  if (table.rows.size() != rows.size()) {
    throw check::Fault(fmt::format("{} has not one row for each level", notation::quote(path)));
  }
  constexpr std::size_t kShapefileNameLength = 10;
  constexpr long double kShapefileRounding = 1e-15;
  for (const study::Column& column : study::StageTable::columns()) {
    auto index = table.find(column.name);
    if (!index) index = table.find(column.name.substr(0, kShapefileNameLength));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (index && is_near_sum(number_of(table.rows[i].values[*index]),
                               claimed_amount(rows[i].at(column.name)), kShapefileRounding)) {
        continue;
      }
      throw check::Fault(fmt::format("{} has another {} at level {}", notation::quote(path),
                                     column.name, rows[i].at("level").dump()));
    }
  }
}

/// Each outline must hold the centres of the wet cells, and of no others.
void require_outlines(const SavedGrid& saved, const std::string& path, Claim rows,
                      std::vector<long double> surfaces, const std::vector<long double>& levels) {
  // A level that wets nothing has no shape, and is not read back.
  while (!rows.empty() && rows.front().at("cells") == 0) {
    rows.erase(0);
    surfaces.erase(surfaces.begin());
  }
  if (rows.empty()) return;
  const terrain::Shape shape = saved.grid().shape();
  const study::Table table = raster::read_vector(path, saved.grid().frame(), {}).table;
  require_same_rows(table, rows, path);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<std::uint8_t> inside(levels.size());
    study::footprint_of(table.rows[i].geometry, study::Cover::centres, shape, raster::rasterize)
        .mark({{}, shape}, inside.data(), shape.columns);
    for (std::size_t cell = 0; cell < levels.size(); ++cell) {
      if ((inside[cell] != 0) == (levels[cell] <= surfaces[i])) continue;
      throw check::Fault(fmt::format("the outline at level {} is wrong at cell [{}, {}]",
                                     rows[i].at("level").dump(), cell / shape.columns,
                                     cell % shape.columns));
    }
  }
}

void verify_stage_files(const SavedGrid& saved, const Claim& result,
                        const std::vector<long double>& surfaces,
                        const std::vector<long double>& levels, check::Verdict& verdict) {
  const Claim files = result.value("files", Claim::object());
  for (const auto& [role, written] : files.items()) {
    const std::string path = saved_path(written);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
      throw IoError(fmt::format("the result's file {} is gone", notation::quote(path)));
    }
    if (raster::names_plain_table(path)) {
      require_same_rows(csv_table(path), result["table"], path);
      verdict.checked.push_back(fmt::format("the {} file has the same rows", role));
    } else if (role == "outline" && !result["input"].contains("cell_sizes")) {
      require_outlines(saved, path, result["table"], surfaces, levels);
      verdict.checked.emplace_back("each outline has its row, and holds exactly the wet cells");
    } else {
      verdict.unchecked.push_back(fmt::format("what the {} file holds", role));
    }
  }
}

}  // namespace

long double claimed_level(const Claim& value) {
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (value.is_number_float()) text = notation::level_text(value.get<double>());
  if (const auto level = notation::parse_level(text)) return *level;
  throw check::Fault("the level is not a number");
}

void verify_stages(const SavedGrid& saved, const Claim& result,
                   const std::vector<long double>& levels, const std::vector<std::size_t>& sea,
                   check::Verdict& verdict) {
  const Claim& input = result.at("input");
  const Claim asked = input.contains("levels") ? claimed_list(input["levels"], "levels")
                                               : Claim::array({input.at("level")});
  const Claim& rows = claimed_list(result.at("table"), "the table");
  if (rows.size() != asked.size()) throw check::Fault("the table has not one row for each level");
  const study::GroundSizes ground = saved_ground(saved, input);
  require_units(result, ground);
  std::vector<bool> is_sea(levels.size());
  for (const std::size_t cell : sea) is_sea[cell] = true;
  const long double scale = std::abs(saved.units().scale);
  std::vector<long double> surfaces;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const long double level = claimed_level(asked[i]);
    surfaces.push_back(saved.plain_level(level));
    const check::PlainStage stage =
        check::stage_at(saved.plain(), levels, surfaces.back(), ground.areas, is_sea);
    const std::string where = " at level " + notation::number_text(level);
    // The engine takes a depth from the double that is nearest the surface.
    const long double slack = std::abs(surfaces.back()) * scale * 1e-15L;
    const long double height = scale * ground.height_unit;
    const long double volume_slack = slack * ground.height_unit * stage.area;
    if (rows[i].at("cells") != stage.cells) {
      throw check::Fault(fmt::format("cells{} should be {}", where, stage.cells));
    }
    require_amount(rows[i], "level", level, fmt::format(" in row {}", i));
    require_amount(rows[i], "area", stage.area, where);
    require_amount(rows[i], "volume", stage.volume * height, where, volume_slack);
    require_amount(rows[i], "max_depth", stage.max_depth * scale, where, slack);
    require_amount(rows[i], "land_area", stage.land_area, where);
    require_amount(rows[i], "land_volume", stage.land_volume * height, where, volume_slack);
  }
  verdict.checked.push_back(fmt::format("plain sums give the same cells, areas and volumes at {}",
                                        notation::counted(rows.size(), "level")));
  verify_stage_files(saved, result, surfaces, levels, verdict);
}

void verify_filled_water(const SavedGrid& saved, const Claim& result,
                         const std::vector<long double>& levels, check::Verdict& verdict) {
  const study::GroundSizes ground = saved_ground(saved, result.at("input"));
  require_units(result, ground);
  check::PlainStage water;
  for (std::size_t cell = 0; cell < levels.size(); ++cell) {
    if (!(levels[cell] > saved.plain().heights[cell])) continue;
    const long double area = ground.area_in_row(cell / saved.plain().columns);
    ++water.cells;
    water.area += area;
    water.volume += area * (levels[cell] - saved.plain().heights[cell]);
  }
  if (result.at("cells") != water.cells) {
    throw check::Fault(fmt::format("cells should be {}", water.cells));
  }
  require_amount(result, "area", water.area, "");
  require_amount(result, "volume",
                 water.volume * std::abs(saved.units().scale) * ground.height_unit, "");
  verdict.checked.emplace_back("plain sums give the same raised cells, area and volume");
}

}  // namespace quintet::cli
