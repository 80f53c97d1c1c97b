#include "terrain/command/verify_drain_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/command/input_file.hpp"
#include "common/text/numbers.hpp"
#include "common/text/table.hpp"
#include "terrain/gis/vector_output.hpp"

namespace quintet::cli {
namespace {

/// An empty entry reads as NaN.
struct ClaimedRow {
  std::map<std::string, double> numbers{};
  study::Geometry shape{};
};

std::vector<ClaimedRow> rows_in_json(const Claim& table) {
  std::vector<ClaimedRow> rows;
  for (const Claim& claimed : claimed_list(table, "table")) {
    ClaimedRow& row = rows.emplace_back();
    for (const auto& item : claimed.items()) {
      row.numbers[item.key()] = item.value().is_null() ? NAN : item.value().get<double>();
    }
  }
  return rows;
}

std::vector<ClaimedRow> rows_in_csv(const std::string& path) {
  const notation::Text text = InputFile(path).read_text();
  notation::TableReader table(text, ',');
  std::vector<std::string_view> names;
  table.next(names);
  std::vector<ClaimedRow> rows;
  for (std::vector<std::string_view> cells; table.next(cells);) {
    ClaimedRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < std::min(names.size(), cells.size()); ++i) {
      row.numbers[std::string(names[i])] = notation::parse_real(cells[i]).value_or(NAN);
    }
  }
  return rows;
}

std::vector<ClaimedRow> rows_in_vector_file(const SavedDrainTable& saved) {
  const Grid& grid = saved.grid;
  study::Table table = raster::read_vector(saved.path, {grid.shape(), grid.raster(), grid.title()},
                                           {}, raster::Misses::allowed)
                           .table;
  std::vector<ClaimedRow> rows;
  for (study::Feature& feature : table.rows) {
    ClaimedRow& row = rows.emplace_back(ClaimedRow{.shape = std::move(feature.geometry)});
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      const auto* const whole = std::get_if<std::int64_t>(&feature.values[i]);
      const auto* const real = std::get_if<double>(&feature.values[i]);
      double& number = row.numbers[table.columns[i].name] = NAN;
      if (whole != nullptr) number = static_cast<double>(*whole);
      if (real != nullptr) number = *real;
    }
  }
  return rows;
}

/// A table's rows, by their ids, and what is wrong with them.
class ClaimedTable {
 public:
  ClaimedTable(const SavedDrainTable& saved, std::string_view noun, std::size_t count)
      : noun_(noun) {
    // GDAL's reader refuses a file with no shapes, so a result with none is not read.
    if (count == 0 && !raster::names_plain_table(saved.path)) return;
    has_shapes_ =
        !raster::names_plain_table(saved.path) && !saved.result["input"].contains("cell_sizes");
    if (saved.path == "-") {
      rows_ = rows_in_json(saved.result.at("table"));
    } else {
      rows_ = raster::names_plain_table(saved.path) ? rows_in_csv(saved.path)
                                                    : rows_in_vector_file(saved);
    }
    for (ClaimedRow& row : rows_) {
      const double id = row.numbers["id"];
      if (!(id >= 1 && id <= static_cast<double>(count)) || !by_id_.emplace(id, &row).second) {
        throw check::Fault(fmt::format("there is a {} too many, with the id {}", noun, id));
      }
    }
  }

  [[nodiscard]] bool has_shapes() const { return has_shapes_; }
  [[nodiscard]] bool has(std::size_t id) const { return by_id_.contains(static_cast<double>(id)); }

  ClaimedRow& row(std::size_t id) {
    if (!has(id)) throw check::Fault(fmt::format("{} {} is missing", noun_, id));
    return *by_id_[static_cast<double>(id)];
  }

  /// `right` is NaN for an entry that should be empty.
  void expect(std::size_t id, const char* column, long double right, long double tolerance = 0) {
    const auto& numbers = row(id).numbers;
    const double claimed = numbers.contains(column) ? numbers.at(column) : NAN;
    if (std::isnan(right) ? std::isnan(claimed)
                          : std::abs(claimed - right) <= tolerance * std::abs(right))
      return;
    throw check::Fault(
        fmt::format("the {} of {} {} should be {}", column, noun_, id, static_cast<double>(right)));
  }

  void expect_shape(std::size_t id, bool is_right) const {
    if (!is_right) throw check::Fault(fmt::format("{} {} has the wrong shape", noun_, id));
  }

  void sum_up(check::Verdict& verdict) const {
    verdict.checked.push_back(fmt::format("plain code gives each {} the same {}", noun_,
                                          has_shapes_ ? "numbers and shape" : "numbers"));
  }

 private:
  std::string_view noun_;
  bool has_shapes_ = false;
  std::vector<ClaimedRow> rows_;
  std::map<double, ClaimedRow*> by_id_;
};

bool runs_through(const study::Geometry& shape, std::vector<std::size_t> cells,
                  std::size_t columns) {
  if (cells.size() == 1) cells.push_back(cells.front());
  const auto is_in = [columns](raster::Point point, std::size_t cell) {
    const raster::Point centre = study::centre_of({cell / columns, cell % columns});
    return std::hypot(point.x - centre.x, point.y - centre.y) < 0.5;
  };
  return shape.lines.size() == 1 && std::ranges::equal(shape.lines[0], cells, is_in);
}

/// Whether `polygons` hold just the `count` cells that have the label `id`.
bool covers_label(const SavedDrainTable& saved, const study::Geometry& polygons,
                  const std::vector<long double>& labels, std::size_t id, std::uint64_t count) {
  const terrain::Shape shape = saved.grid.shape();
  const study::Footprint covered =
      study::footprint_of(polygons, study::Cover::centres, shape, raster::rasterize, saved.control);
  return covered.cells() == count &&
         std::ranges::all_of(covered.runs(), [&](const study::Run& run) {
           const long double* const row = &labels[run.row * shape.columns];
           return std::all_of(row + run.begin, row + run.end,
                              [id](long double label) { return label == id; });
         });
}

}  // namespace

void check_stream_table(const SavedDrainTable& saved, const std::vector<check::PlainLink>& links,
                        const std::vector<long double>& orders,
                        const std::vector<long double>& areas, check::Verdict& verdict) {
  ClaimedTable table(saved, "stream link", links.size());
  for (std::size_t id = 1; id <= links.size(); ++id) {
    const check::PlainLink& link = links[id - 1];
    table.expect(id, "downstream",
                 link.downstream == 0 ? NAN : static_cast<long double>(link.downstream));
    table.expect(id, "order", orders[link.last]);
    table.expect(id, "length", link.length, kDrainSumTolerance);
    table.expect(id, "area", areas[link.last], kDrainSumTolerance);
    if (!table.has_shapes()) continue;
    table.expect_shape(id,
                       runs_through(table.row(id).shape, link.cells, saved.grid.shape().columns));
  }
  table.sum_up(verdict);
}

void check_watershed_table(const SavedDrainTable& saved, const std::vector<long double>& labels,
                           std::size_t count, const study::GroundSizes& ground,
                           check::Verdict& verdict) {
  const terrain::Shape shape = saved.grid.shape();
  std::vector<std::uint64_t> cells(count + 1);
  std::vector<long double> areas(count + 1);
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    ++cells[static_cast<std::size_t>(labels[cell])];
    areas[static_cast<std::size_t>(labels[cell])] += ground.area_in_row(cell / shape.columns);
  }
  ClaimedTable table(saved, "watershed", count);
  for (std::size_t id = 1; id <= count; ++id) {
    // The second of two gauges on one cell has no shape, and such a feature is not read.
    if (cells[id] == 0 && !table.has(id)) continue;
    table.expect(id, "cells", cells[id]);
    table.expect(id, "area", areas[id], kDrainSumTolerance);
    if (!table.has_shapes()) continue;
    table.expect_shape(id, covers_label(saved, table.row(id).shape, labels, id, cells[id]));
  }
  table.sum_up(verdict);
}

void check_hollow_table(const SavedDrainTable& saved, const std::vector<long double>& labels,
                        check::Verdict& verdict) {
  constexpr std::size_t kLongestShapefileName = 10;
  const std::vector<ClaimedRow> rows = rows_in_json(saved.result.at("table"));
  ClaimedTable table(saved, "written hollow", rows.size());
  for (std::size_t id = 1; id <= rows.size(); ++id) {
    for (const auto& [name, right] : rows[id - 1].numbers) {
      const bool is_whole = table.row(id).numbers.contains(name);
      table.expect(id, (is_whole ? name : name.substr(0, kLongestShapefileName)).c_str(), right,
                   kDrainSumTolerance);
    }
    if (!table.has_shapes()) continue;
    const auto cells = static_cast<std::uint64_t>(rows[id - 1].numbers.at("cells"));
    table.expect_shape(id, covers_label(saved, table.row(id).shape, labels, id, cells));
  }
  table.sum_up(verdict);
}

}  // namespace quintet::cli
