#include "terrain/study/gauge_warnings.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "common/text/text.hpp"

namespace quintet::study {
namespace {

std::string and_other_gauges(std::size_t count) {
  if (count == 1) return "";
  return fmt::format(" (likewise {})", notation::counted(count - 1, "more gauge"));
}

}  // namespace

void warn_of_missed_streams(std::span<const Gauge> gauges, std::span<const Gauge> beside,
                            const Control& control) {
  constexpr std::uint64_t kLeastRatio = 1000;
  std::vector<std::size_t> missed;
  for (std::size_t i = 0; i < gauges.size(); ++i) {
    if (beside[i].cells / gauges[i].cells >= kLeastRatio) missed.push_back(i);
  }
  if (missed.empty()) return;
  const std::size_t first = missed.front();
  control.warn(
      fmt::format("gauge {} drains {}, but [{}, {}] beside it drains {}{}; snap it if it belongs "
                  "on that stream",
                  first + 1, notation::counted(gauges[first].cells, "cell"), beside[first].cell.row,
                  beside[first].cell.column, notation::counted(beside[first].cells, "cell"),
                  and_other_gauges(missed.size())));
}

void EdgeWatch::add(const terrain::Window& window, std::span<const std::uint32_t> labels) {
  const auto look_at = [&](terrain::Cell cell) {
    if (!contains(window, cell)) return;
    const std::uint32_t label = labels[index_in(window, cell)];
    // A gauge on the edge is where its water leaves, and nothing is cut off there.
    if (label != 0 && gauges_[label - 1].cell != cell) at_edge_.insert(label);
  };
  for (std::uint64_t column = window.origin.column; column < end_column(window); ++column) {
    look_at({0, column});
    look_at({whole_.rows - 1, column});
  }
  for (std::uint64_t row = window.origin.row; row < end_row(window); ++row) {
    look_at({row, 0});
    look_at({row, whole_.columns - 1});
  }
}

void EdgeWatch::warn(const Control& control) const {
  if (at_edge_.empty()) return;
  control.warn(
      fmt::format("the watershed of gauge {} reaches the grid's edge{}, and may go on beyond it",
                  *at_edge_.begin(), and_other_gauges(at_edge_.size())));
}

}  // namespace quintet::study
