// Verifies drain: plain code checks the directions against the rules, and works all else out again.

#include "terrain/command/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "check/terrain/drainage.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/saved_grid.hpp"
#include "terrain/command/saved_output.hpp"
#include "terrain/command/saved_sources.hpp"
#include "terrain/command/verify_drain_tables.hpp"
#include "terrain/gis/vector_output.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/flow_codes.hpp"

namespace quintet::cli {
namespace {

template <class Choice>
Choice claimed_choice(std::span<const std::string_view> names, const Claim& input,
                      const char* key) {
  const std::string name = input.at(key);
  if (std::ranges::count(names, name) == 0) throw check::Fault(fmt::format("{} is unknown", key));
  return study::choice_named<Choice>(names, name);
}

class DrainChecker {
 public:
  using Values = std::vector<long double>;

  DrainChecker(const Claim& result, const Control& control)
      : result_(result),
        input_(result.at("input")),
        control_(control),
        saved_(input_, control),
        shape_(saved_.grid().shape()),
        ground_(saved_ground(saved_, input_)),
        sinks_(saved_source_cells(saved_, input_.value("sink", Claim::array()), 8, control)),
        codes_(claimed_directions()),
        ways_(shape_.rows, shape_.columns, codes_),
        counts_(ways_.accumulation(Values(codes_.size(), 1))) {}

  check::Verdict run() {
    if (!input_.at("directions").get<bool>()) {
      verdict_ = ways_.check_rules(
          saved_.plain(), spacings(),
          claimed_choice<check::Drains>(study::kOutletNames, input_, "outlets"), sinks_);
    } else if (codes_ == directions_in(saved_.plain().heights, saved_.stored(1))) {
      verdict_.checked.emplace_back("the directions are those given, and hold no loop");
    } else {
      throw check::Fault("the directions are not those that were given");
    }
    const Values areas = drained_areas();
    const std::vector<std::size_t> gauges = check_gauges(areas);
    const Claim& files = result_.at("files");
    if (files.contains("accumulation")) check_accumulation(areas);
    if (files.contains("watershed")) check_watersheds(gauges);
    if (files.contains("streams") || files.contains("hand")) check_streams(areas);
    return verdict_;
  }

 private:
  [[nodiscard]] check::Spacing spacing_in_row(std::size_t row) const {
    const auto [width, height, skew] = ground_.sizes[ground_.is_uniform() ? 0 : row];
    return {width, height, skew};
  }

  [[nodiscard]] std::vector<check::Spacing> spacings() const {
    std::vector<check::Spacing> rows(shape_.rows);
    for (std::size_t row = 0; row < shape_.rows; ++row) rows[row] = spacing_in_row(row);
    return rows;
  }

  [[nodiscard]] std::vector<std::uint8_t> directions_in(const Values& cells,
                                                        long double sign = 1) const {
    std::vector<double> numbers;
    for (const long double cell : cells) numbers.push_back(static_cast<double>(cell * sign));
    return study::read_directions(
        {numbers.data(), shape_},
        claimed_choice<study::FlowCodes>(study::kFlowCodeNames, input_, "codes"));
  }

  /// A result that saved no directions gets the engine's, which are checked like any others.
  [[nodiscard]] std::vector<std::uint8_t> claimed_directions() const {
    const Claim& answer = result_.at("answer");
    if (answer.is_string()) {
      const SavedOutput file = read_file(answer);
      if (file.turned_over) {
        throw check::Fault("the file of directions has its rows turned over, but not its codes");
      }
      return directions_in(file.cells);
    }
    if (!answer.is_null()) {
      const SavedGrid printed(Claim{{"grid", answer}}, control_);
      if (printed.grid().shape() == shape_) return directions_in(printed.plain().heights);
      throw check::Fault("the answer has another shape than the grid");
    }
    if (input_.at("directions").get<bool>()) {
      return directions_in(saved_.plain().heights, saved_.stored(1));
    }
    return engine_directions();
  }

  [[nodiscard]] std::vector<std::uint8_t> engine_directions() const {
    std::vector<std::uint8_t> directions(shape_.cells());
    std::vector<std::uint8_t> is_sink(shape_.cells());
    for (const std::size_t cell : sinks_) is_sink[cell] = 1;
    raster::with_cell_type(saved_.type(), [&]<class Number>(Number) {
      std::vector<Number> cells;
      std::vector<std::uint8_t> valid;
      for (const long double height : saved_.plain().heights) {
        valid.push_back(std::isnan(height) ? 0 : 1);
        cells.push_back(static_cast<Number>(std::isnan(height) ? 0 : saved_.stored(height)));
      }
      const terrain::Encoding encoding{.type = saved_.type(), .reversed = saved_.units().scale < 0};
      terrain::drain({cells.data(), shape_, encoding, 0, {valid.data()}}, directions, ground_.sizes,
                     claimed_choice<terrain::Outlets>(study::kOutletNames, input_, "outlets"),
                     {.mask = {is_sink.data()}}, control_);
    });
    return directions;
  }

  /// Returns nothing if the product is a raster.
  [[nodiscard]] std::optional<SavedDrainTable> table_of(const char* product) const {
    const std::string name = result_["files"][product];
    if (!raster::names_vector_file(name)) return std::nullopt;
    return SavedDrainTable{result_, saved_output_path(result_, name), saved_.grid(), control_};
  }

  [[nodiscard]] SavedOutput read_file(const std::string& name) const {
    return read_saved_output(result_, name, saved_.grid(), control_);
  }

  [[nodiscard]] Values drained_areas() const {
    Values areas(codes_.size());
    for (std::size_t cell = 0; cell < areas.size(); ++cell) {
      const double area = ground_.area_in_row(cell / shape_.columns);
      areas[cell] = ground_.is_uniform() ? static_cast<double>(counts_[cell]) * area : area;
    }
    return ground_.is_uniform() ? areas : ways_.accumulation(std::move(areas));
  }

  /// Each cell may be off by `tolerance` times its entry in `sizes`.
  void compare(const char* product, const Values& right, const Values& sizes = {},
               long double tolerance = 0) {
    const Values cells = read_file(result_["files"][product]).cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const long double wanted = codes_[i] == terrain::kFlowNoData ? NAN : right[i];
      const long double margin = sizes.empty() ? 0 : tolerance * std::abs(sizes[i]);
      if (std::isnan(wanted) ? std::isnan(cells[i])
                             : cells[i] == wanted || std::abs(cells[i] - wanted) <= margin) {
        continue;
      }
      throw check::Fault(fmt::format("cell [{}, {}] of the {} should be {}", i / shape_.columns,
                                     i % shape_.columns, product, static_cast<double>(wanted)));
    }
    verdict_.checked.push_back(fmt::format("plain code gives the same {}", product));
  }

  std::vector<std::size_t> check_gauges(const Values& areas) {
    const Claim& given = claimed_list(input_.at("gauge"), "gauge");
    const Claim& found = claimed_list(result_.at("gauges"), "gauges");
    if (given.size() != found.size()) throw check::Fault("not every gauge has one result");
    const study::Extent snap = study::read_length(input_.at("snap").get<std::string>());
    std::vector<std::size_t> gauges;
    for (std::size_t i = 0; i < given.size(); ++i) {
      const std::size_t start = saved_.cell(given[i], "a gauge");
      const std::size_t cell = saved_.cell(found[i].at("cell"), "a gauge");
      const auto spacing =
          snap.in_cells ? check::Spacing{} : spacing_in_row(start / shape_.columns);
      if (!ways_.is_best_within(cell, start, snap.amount, spacing, counts_)) {
        throw check::Fault(
            fmt::format("gauge {} is not at the cell in reach that drains most", i + 1));
      }
      if (claimed_integer(found[i].at("cells"), "cells") != counts_[cell] ||
          std::abs(found[i].at("area").get<double>() - areas[cell]) >
              kDrainSumTolerance * areas[cell]) {
        throw check::Fault(fmt::format("gauge {} drains {} cells, with an area of {}", i + 1,
                                       static_cast<double>(counts_[cell]),
                                       static_cast<double>(areas[cell])));
      }
      gauges.push_back(cell);
    }
    if (!gauges.empty()) verdict_.checked.emplace_back("each gauge has its cell, count and area");
    return gauges;
  }

  void check_accumulation(const Values& areas) {
    const Claim& weight = input_.at("weight");
    if (weight == "cells") return compare("accumulation", counts_);
    if (weight == "area") return compare("accumulation", areas, areas, kDrainSumTolerance);
    const SavedGrid file(weight, control_);
    if (file.grid().shape() != shape_) throw check::Fault("the weights have another shape");
    Values weights;
    Values sizes;
    for (const long double cell : file.plain().heights) {
      weights.push_back(
          std::isnan(cell) ? 0 : file.stored(cell) * file.units().scale + file.units().offset);
      sizes.push_back(std::isnan(cell) ? 0
                                       : std::abs(weights.back()) + std::abs(file.units().offset));
    }
    compare("accumulation", ways_.accumulation(weights), ways_.accumulation(sizes),
            kDrainSumTolerance);
  }

  void check_watersheds(const std::vector<std::size_t>& gauges) {
    Values labels = ways_.watersheds(gauges);
    if (const auto table = table_of("watershed")) {
      const auto count =
          std::max(gauges.size(), static_cast<std::size_t>(std::ranges::max(labels)));
      return check_watershed_table(*table, labels, count, ground_, verdict_);
    }
    std::ranges::replace(labels, 0, NAN);
    compare("watershed", labels);
  }

  void check_streams(const Values& areas) {
    const study::Extent threshold = study::read_area(input_.at("threshold").get<std::string>());
    std::vector<bool> streams;
    for (const long double drained : threshold.in_cells ? counts_ : areas) {
      streams.push_back(drained >= threshold.amount);
    }
    if (result_["files"].contains("streams")) {
      const Values orders = ways_.strahler_orders(streams);
      if (const auto table = table_of("streams")) {
        check_stream_table(*table, ways_.links(streams, spacings()), orders, areas, verdict_);
      } else {
        compare("streams", orders);
      }
    }
    if (!result_["files"].contains("hand")) return;
    Values heights = ways_.heights_above(streams, saved_.plain());
    for (long double& height : heights) height *= std::abs(saved_.units().scale);
    compare("hand", heights, heights, std::numeric_limits<float>::epsilon());
  }

  const Claim& result_;
  const Claim& input_;
  const Control& control_;
  SavedGrid saved_;
  terrain::Shape shape_;
  study::GroundSizes ground_;
  std::vector<std::size_t> sinks_;
  std::vector<std::uint8_t> codes_;
  check::Ways ways_;
  Values counts_;
  check::Verdict verdict_;
};

}  // namespace

check::Verdict verify_drain(const Claim& result, const Control& control) {
  return DrainChecker(result, control).run();
}

}  // namespace quintet::cli
