#include "terrain/command/flood_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/command/console.hpp"
#include "common/text/encoding.hpp"
#include "terrain/command/places.hpp"

namespace quintet::cli {
namespace {

/// A piece's sea and its numbers.
constexpr std::uint64_t kPieceBytes = 2 << 20;

std::optional<raster::Number> single_level(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.values("--level");
  if (words.empty()) return std::nullopt;
  const auto level = notation::parse_level(notation::Text(words[0]).view());
  if (level && words.size() == 1) return level;
  const std::string list = fmt::format("{}", fmt::join(words, ","));
  if (list.find_first_of(",:") != std::string::npos) {
    arguments.fail(
        fmt::format("--level takes one number; for several, write --levels {}", printable(list)));
  }
  arguments.fail(fmt::format("--level takes a number, not {}", notation::quote(list)));
}

Json stage_row_json(const study::Table& table, const study::Feature& row) {
  Json::Members members;
  for (std::size_t i = 0; i < row.values.size(); ++i) {
    const auto* const count = std::get_if<std::int64_t>(&row.values[i]);
    members.emplace_back(table.columns[i].name,
                         count != nullptr
                             ? Json(*count)
                             : levels_json(notation::level_text(std::get<double>(row.values[i]))));
  }
  return Json::object(std::move(members));
}

}  // namespace

LevelOptions::LevelOptions(const Arguments& arguments)
    : level(single_level(arguments)),
      table(arguments.value("--table")),
      outline(arguments.value("--outline")) {
  arguments.forbid_together("--level", "--levels");
  if (level) levels = {*level};
  if (arguments.has("--levels")) {
    const std::string list = fmt::format("{}", fmt::join(arguments.values("--levels"), ","));
    try {
      levels = study::read_levels(notation::Text(list).view());
    } catch (const InputError& error) {
      arguments.fail(fmt::format("--levels: {}", error.what()));
    }
    if (!wants_rows()) table = "-";
    if (arguments.has("--batch") && !arguments.has("--json")) {
      arguments.fail("--levels with --batch needs --json, since a table takes several lines");
    }
  }
  for (const char* const option : {"--table", "--outline"}) {
    arguments.forbid_together(option, "--batch");
    if (arguments.has(option) && levels.empty()) {
      arguments.fail(fmt::format("{} needs --level or --levels", option));
    }
  }
  if (table == "-" && outline == "-")
    arguments.fail("--table and --outline cannot both be printed");
}

FloodTables::FloodTables(const Grid& grid, const PlacedSources& sources,
                         const LevelOptions& options, raster::OutputSet& files, MemoryBound& memory,
                         const Request& request)
    : grid_(grid), sources_(sources), options_(options), request_(request) {
  const Control& control = request.control;
  if (options.wants_rows()) {
    ground_ = ground_sizes_of(grid, control);
  } else if (request.json) {
    ground_ = ground_sizes_if_measurable(grid, control);
  }
  const auto begin_file = [&](const char* role, const std::string& path,
                              raster::Schema::Shapes shapes) {
    return &files.add_vector(role, path, {shapes, study::StageTable::columns()});
  };
  if (options.table)
    table_file_ = begin_file("table", *options.table, raster::Schema::Shapes::none);
  if (options.outline) {
    outline_file_ = begin_file("outlines", *options.outline, raster::Schema::Shapes::polygons);
  }
  if (outline_file_ != nullptr && outline_file_->wants_geometry()) {
    const std::uint64_t room = memory.spare();
    outlines_.emplace(room, control);
    memory = memory.leaving(room + kPieceBytes);
  }
  const std::uint64_t bytes = study::StageTable::bytes_for(options.levels.size(), control);
  memory.require_room(bytes, "a table of so many levels");
  memory = memory.leaving(bytes);
  stages_.emplace(options.levels, grid.shape(), grid.layout().encoding(), grid.units(),
                  ground_.value_or(study::GroundSizes()));
}

void FloodTables::add(const terrain::Window& window, const terrain::GridView& heights,
                      const terrain::GridView& levels) {
  const bool has_sea = ground_ && sources_.has_sea();
  if (!has_sea) stages_->add(window.origin, heights, levels, {}, request_.control);
  if (!has_sea && !outlines_) return;
  raster::for_each_piece(window.shape, [&](const terrain::Window& piece) {
    const terrain::Window place = raster::within(window, piece);
    if (has_sea) {
      sea_.resize(piece.shape.cells());
      sources_.read_sea(place, sea_.data());
      stages_->add(place.origin, heights.part(piece), levels.part(piece), {sea_.data()},
                   request_.control);
    }
    if (!outlines_) return;
    numbers_.resize(piece.shape.cells());
    stages_->curve().number_cells(levels.part(piece), numbers_);
    outlines_->add(place, numbers_.data(), piece.shape.columns);
  });
}

void FloodTables::write_outlines(const study::Table& table) {
  for (std::uint32_t i = 0; i < table.rows.size(); ++i) {
    request_.control.throw_if_cancelled();
    request_.control.report({"tracing outlines", i, table.rows.size()});
    outline_file_->write(
        {table.rows[i].values, outlines_ ? outlines_->up_to(i + 1) : study::Geometry()});
  }
}

void FloodTables::finish(Report& report) {
  stages_->warn_of_dry_levels(request_.control);
  if (options_.wants_rows() && sources_.are_points()) stages_->warn_of_edge(request_.control);
  if (!ground_) return;
  const study::Table table = stages_->table();
  if (table_file_ != nullptr) {
    for (const study::Feature& row : table.rows) table_file_->write(row);
  }
  if (outline_file_ != nullptr) write_outlines(table);
  Json::Members paths;
  const auto note = [&](const char* key, const raster::VectorOutput* file, const auto& path) {
    if (file == nullptr) return;
    if (file->is_printed()) report.line = file->text();
    if (!file->is_printed()) paths.emplace_back(key, std::filesystem::absolute(*path).string());
  };
  note("table", table_file_, options_.table);
  note("outline", outline_file_, options_.outline);
  if (!request_.json) return;
  record_ground(grid_, *ground_, report.input);
  const auto row_json = [&](const study::Feature& row) { return stage_row_json(table, row); };
  report.witness.emplace_back("table", Json::array_of(table.rows, row_json));
  report.witness.emplace_back("units", units_json(*ground_));
  if (!paths.empty()) report.witness.emplace_back("files", Json::object(std::move(paths)));
}

}  // namespace quintet::cli
