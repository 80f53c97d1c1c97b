#include "terrain/engine/seas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/typed_row.hpp"
#include "terrain/engine/window_plan.hpp"

namespace quintet::terrain {

Seas::Seas(Neighbors neighbors, std::uint64_t memory)
    : reach_(neighbors == Neighbors::eight ? 1 : 0),
      // A vector that grows holds its old and its new room at once.
      most_runs_(memory / (3 * sizeof(Run))) {}

Seas Seas::of(const GridReader& grid, Neighbors neighbors, std::uint64_t memory,
              const Control& control) {
  constexpr std::uint64_t kRows = 256;
  const std::uint64_t columns =
      std::clamp<std::uint64_t>(memory / 4 / 9 / kRows / 256, 1, 64) * 256;
  Seas seas(neighbors, memory - memory / 4);
  WindowBuffer buffer(grid);
  for (const Window& window : cut({{}, grid.shape}, {kRows, columns})) {
    control.throw_if_cancelled();
    control.report({"tracing the sea", window.origin.row, grid.shape.rows});
    seas.add(window.origin, buffer.read(window));
    if (!seas.is_overgrown()) continue;
    throw LimitError(fmt::format("the outlines of the no data pass {} MiB by row {} of {}",
                                 memory >> 20, end_row(window), grid.shape.rows));
  }
  seas.join();
  return seas;
}

void Seas::add(Cell origin, const GridView& part) {
  const std::uint64_t columns = part.shape().columns;
  std::vector<std::uint8_t> has_data(columns);
  for (std::uint64_t row = 0; row < part.shape().rows && !overgrown_; ++row) {
    const auto look = [&, flags = has_data.data()]<class T>(T) {
      const TypedRow<T> cells(part, row);
      for (std::uint64_t i = 0; i < columns; ++i) flags[i] = cells.has_data(i) ? 1 : 0;
    };
    std::visit(look, zero_of(part.encoding().type));
    const auto column_of = [&](auto flag) { return origin.column + (flag - has_data.begin()); };
    for (auto begin = std::ranges::find(has_data, 0); begin != has_data.end();) {
      const auto end = std::find(begin, has_data.end(), 1);
      runs_.push_back({origin.row + row, column_of(begin), column_of(end)});
      begin = std::find(end, has_data.end(), 0);
    }
    overgrown_ = runs_.size() > most_runs_;
  }
  if (overgrown_) std::vector<Run>().swap(runs_);
}

void Seas::join() {
  std::ranges::sort(runs_, {}, [](const Run& run) { return std::pair(run.row, run.begin); });
  std::size_t kept = 0;
  for (const Run& run : runs_) {
    if (kept > 0 && runs_[kept - 1].row == run.row && runs_[kept - 1].end == run.begin) {
      runs_[kept - 1].end = run.end;
    } else {
      runs_[kept] = {run.row, run.begin, run.end, kept};
      ++kept;
    }
  }
  runs_.resize(kept);

  const auto root_of = [&](std::size_t i) {
    while (runs_[i].sea != i) i = runs_[i].sea = runs_[runs_[i].sea].sea;
    return i;
  };
  std::size_t first_above = 0;
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    const Run& run = runs_[i];
    const auto comes_before = [&](const Run& other) {
      return std::pair(other.row + 1, other.end + reach_) <= std::pair(run.row, run.begin);
    };
    while (comes_before(runs_[first_above])) ++first_above;
    for (std::size_t above = first_above;
         runs_[above].row + 1 == run.row && runs_[above].begin < run.end + reach_; ++above) {
      const std::size_t one = root_of(i);
      const std::size_t other = root_of(above);
      runs_[std::max(one, other)].sea = std::min(one, other);
    }
  }
  for (Run& run : runs_) run.sea = runs_[run.sea].sea;
}

std::vector<Seas::Sea> Seas::list() const {
  std::map<std::size_t, std::size_t> places;
  std::vector<Sea> seas;
  std::vector<std::uint64_t> longest;
  for (const Run& run : runs_) {
    const auto [entry, is_new] = places.emplace(run.sea, seas.size());
    if (is_new) {
      seas.emplace_back();
      longest.push_back(0);
    }
    const std::uint64_t length = run.end - run.begin;
    seas[entry->second].cells += length;
    if (length <= longest[entry->second]) continue;
    longest[entry->second] = length;
    seas[entry->second].inside = {run.row, run.begin + length / 2};
  }
  std::ranges::stable_sort(seas, std::greater<>(), &Sea::cells);
  return seas;
}

const Seas::Run* Seas::run_at(Cell cell) const {
  const auto run = std::ranges::upper_bound(runs_, std::pair(cell.row, cell.column), {},
                                            [](const Run& r) { return std::pair(r.row, r.end); });
  return run != runs_.end() && run->row == cell.row && run->begin <= cell.column ? &*run : nullptr;
}

Window Seas::longest_side_strip(Shape shape) const {
  Window longest;
  // `side` and `inner` are the indices of a side's row or column, and of the one next to it.
  const auto search = [&](bool is_row, std::uint64_t side, std::uint64_t inner) {
    const auto cell = [&](std::uint64_t line, std::uint64_t place) {
      return is_row ? Cell{line, place} : Cell{place, line};
    };
    std::uint64_t length = 0;
    for (std::uint64_t place = 0; place < (is_row ? shape.columns : shape.rows); ++place) {
      const bool is_thin =
          run_at(cell(side, place)) != nullptr && run_at(cell(inner, place)) == nullptr;
      length = is_thin ? length + 1 : 0;
      if (length <= longest.shape.cells()) continue;
      longest = {cell(side, place + 1 - length), is_row ? Shape{1, length} : Shape{length, 1}};
    }
  };
  if (shape.rows < 2 || shape.columns < 2) return longest;
  search(true, 0, 1);
  search(true, shape.rows - 1, shape.rows - 2);
  search(false, 0, 1);
  search(false, shape.columns - 1, shape.columns - 2);
  return longest;
}

void Seas::keep_those_at(std::span<const Cell> cells) {
  std::vector<std::size_t> wanted;
  for (const Cell cell : cells) {
    if (const Run* const run = run_at(cell)) wanted.push_back(run->sea);
  }
  std::erase_if(runs_, [&](const Run& run) { return std::ranges::count(wanted, run.sea) == 0; });
  runs_.shrink_to_fit();
}

void Seas::mark_with_shores(const Window& window, std::uint8_t* bytes) const {
  const auto [top, left] = window.origin;
  const auto mark = [&](std::uint64_t row, const Run& run, std::uint64_t reach) {
    const std::uint64_t begin = std::max(run.begin, left + reach) - reach;
    const std::uint64_t end = std::min(run.end + reach, end_column(window));
    // The row above the first wraps round to a huge number.
    if (row - top >= window.shape.rows || begin >= end) return;
    std::fill_n(bytes + (row - top) * window.shape.columns + (begin - left), end - begin, 1);
  };
  auto run = std::ranges::lower_bound(runs_, top, {}, [](const Run& r) { return r.row + 1; });
  for (; run != runs_.end() && run->row <= end_row(window); ++run) {
    mark(run->row - 1, *run, reach_);
    mark(run->row, *run, 1);
    mark(run->row + 1, *run, reach_);
  }
}

}  // namespace quintet::terrain
