#include "terrain/study/footprint.hpp"

#include <cmath>
#include <utility>

namespace quintet::study {
namespace {

/// A rectangle in grid coordinates.
struct Box {
  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};

  /// One bit for each side that `point` lies beyond.
  [[nodiscard]] unsigned sides_passed(Point point) const {
    return (point.x < low.x ? 1U : 0U) | (point.x > high.x ? 2U : 0U) |
           (point.y < low.y ? 4U : 0U) | (point.y > high.y ? 8U : 0U);
  }
};

/// Leaves out the vertices that cannot bear on what `path` covers in `box`: those that lie beyond
/// the same side as both of their neighbours. Nothing is left if all lie beyond one side.
Line thinned(const Line& path, const Box& box) {
  Line kept;
  unsigned passed_by_all = ~0U;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const unsigned passed = box.sides_passed(path[i]);
    passed_by_all &= passed;
    if (i == 0 || i + 1 == path.size() ||
        (box.sides_passed(kept.back()) & passed & box.sides_passed(path[i + 1])) == 0) {
      kept.push_back(path[i]);
    }
  }
  return passed_by_all == 0 ? kept : Line();
}

Geometry thinned(const Geometry& geometry, const terrain::Window& window) {
  const Point first = centre_of(window.origin);
  const Box box{{first.x - 2, first.y - 2},
                {first.x + static_cast<double>(window.shape.columns) + 1,
                 first.y + static_cast<double>(window.shape.rows) + 1}};
  Geometry kept;
  for (const Point point : geometry.points) {
    if (box.sides_passed(point) == 0) kept.points.push_back(point);
  }
  for (const Line& line : geometry.lines) {
    if (Line part = thinned(line, box); !part.empty()) kept.lines.push_back(std::move(part));
  }
  for (const Polygon& polygon : geometry.polygons) {
    Polygon rings;
    for (const Line& ring : polygon) {
      if (Line part = thinned(ring, box); part.size() > 2) rings.push_back(std::move(part));
    }
    if (!rings.empty()) kept.polygons.push_back(std::move(rings));
  }
  return kept;
}

/// The cells of a grid that are in or beside the bounds of `geometry`.
terrain::Window window_around(Geometry& geometry, terrain::Shape shape) {
  Box box;
  geometry.for_each_path([&box](const Line& path) {
    for (const Point point : path) {
      box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
             {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
    }
  });
  const auto index = [](double place, std::uint64_t count) {
    return static_cast<std::uint64_t>(std::clamp(place, 0.0, static_cast<double>(count)));
  };
  const terrain::Cell first{index(box.low.y - 1, shape.rows), index(box.low.x - 1, shape.columns)};
  return {first,
          {index(box.high.y + 2, shape.rows) - first.row,
           index(box.high.x + 2, shape.columns) - first.column}};
}

/// GDAL visits every edge for every row, so a large window is halved until few edges are left.
class RunFinder {
 public:
  RunFinder(Cover cover, const Rasterizer& rasterize, const Control& control)
      : cover_(cover), rasterize_(rasterize), control_(control) {}

  void search(const Geometry& whole, const terrain::Window& window) {
    constexpr std::uint64_t kMostCells = 1 << 18;
    Geometry part = thinned(whole, window);
    if (part.empty() || window.shape.cells() == 0) return;
    if (window.shape.cells() <= kMostCells) return burn(std::move(part), window);
    terrain::Window first = window;
    terrain::Window second = window;
    if (window.shape.rows > window.shape.columns) {
      first.shape.rows /= 2;
      second.origin.row += first.shape.rows;
      second.shape.rows -= first.shape.rows;
    } else {
      first.shape.columns /= 2;
      second.origin.column += first.shape.columns;
      second.shape.columns -= first.shape.columns;
    }
    search(part, first);
    search(part, second);
  }

  std::vector<Run> take_runs() { return std::move(runs_); }

 private:
  void burn(Geometry geometry, const terrain::Window& window) {
    control_.throw_if_cancelled();
    geometry.for_each_path([&window](Line& path) {
      constexpr double kFarthest = 1e9;  // GDAL rounds coordinates to 32 bits.
      for (auto& [x, y] : path) {
        x = std::clamp(x - static_cast<double>(window.origin.column), -kFarthest, kFarthest);
        y = std::clamp(y - static_cast<double>(window.origin.row), -kFarthest, kFarthest);
      }
    });
    cells_.assign(window.shape.cells(), 0);
    if (cover_ == Cover::centres && !geometry.polygons.empty()) {
      rasterize_({.polygons = std::exchange(geometry.polygons, {})}, false, window.shape,
                 cells_.data());
    }
    if (!geometry.empty()) rasterize_(geometry, true, window.shape, cells_.data());
    for_each_run(window, cells_.data(), window.shape.columns,
                 [this](Run run, std::uint8_t /*unused*/) { runs_.push_back(run); });
  }

  Cover cover_;
  const Rasterizer& rasterize_;
  const Control& control_;
  std::vector<std::uint8_t> cells_;
  std::vector<Run> runs_;
};

}  // namespace

Footprint::Footprint(std::vector<Run> runs) : runs_(std::move(runs)) {
  std::ranges::sort(runs_);
  std::size_t kept = 0;
  for (const Run run : runs_) {
    if (kept > 0 && runs_[kept - 1].row == run.row && runs_[kept - 1].end >= run.begin) {
      runs_[kept - 1].end = std::max(runs_[kept - 1].end, run.end);
    } else {
      runs_[kept++] = run;
    }
  }
  runs_.resize(kept);
}

std::uint64_t Footprint::cells() const {
  std::uint64_t count = 0;
  for (const Run run : runs_) count += run.end - run.begin;
  return count;
}

terrain::Window Footprint::bounds() const {
  if (empty()) return {};
  const std::uint64_t left = std::ranges::min(runs_, {}, &Run::begin).begin;
  const std::uint64_t right = std::ranges::max(runs_, {}, &Run::end).end;
  const std::uint64_t top = runs_.front().row;
  return {{top, left}, {runs_.back().row + 1 - top, right - left}};
}

Footprint Footprint::sealed() const {
  std::vector<Run> grown = runs_;
  for (Run& upper : grown) {
    const Run own = upper;
    auto lower = std::ranges::partition_point(runs_, [own](Run run) {
      return std::pair(run.row, run.end) < std::pair(own.row + 1, own.begin);
    });
    for (; lower != runs_.end() && lower->row == own.row + 1 && lower->begin <= own.end; ++lower) {
      if (lower->end == own.begin) --upper.begin;
      if (lower->begin == own.end) ++upper.end;
    }
  }
  return Footprint(std::move(grown));
}

void Footprint::mark(const terrain::Window& window, std::uint8_t* cells, std::size_t stride) const {
  for_each_in(window, [&](std::uint64_t row, std::uint64_t begin, std::uint64_t end) {
    std::fill(cells + row * stride + begin, cells + row * stride + end, 1);
  });
}

Footprint footprint_of(const Geometry& geometry, Cover cover, terrain::Shape shape,
                       const Rasterizer& rasterize, const Control& control) {
  Geometry near = thinned(geometry, {{}, shape});
  if (near.empty()) return {};
  RunFinder finder(cover, rasterize, control);
  finder.search(near, window_around(near, shape));
  return Footprint(finder.take_runs());
}

}  // namespace quintet::study
