#include "terrain/picture/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "common/picture/svg.hpp"
#include "terrain/picture/relief.hpp"

namespace quintet::picture {
namespace {

constexpr double kMapSide = 720;
constexpr double kKeyLine = 22;
constexpr double kKeySymbol = 52;
constexpr std::size_t kLongestCellLabel = 9;
constexpr Rgb kPaper{255, 255, 255};

std::string map_subtitle(const notation::WaterScene& scene) {
  const terrain::Shape shape = scene.overview.shape();
  std::string text = fmt::format("{} by {} cells", shape.rows, shape.columns);
  if (scene.overview.step() > 1) text += fmt::format(", shown at 1:{}", scene.overview.step());
  if (!scene.crossing) return text;
  return fmt::format("{}; the pass is at [{}, {}]", text, scene.crossing->pass.row,
                     scene.crossing->pass.column);
}

class WaterMap {
 public:
  explicit WaterMap(const notation::WaterScene& scene) : scene_(scene), relief_(scene) {
    const Pixel samples{static_cast<double>(relief_.image.width),
                        static_cast<double>(relief_.image.height)};
    std::size_t longest = 0;
    for (const auto& label : scene.overview.labels())
      longest = std::max({longest, label.ground.size(), label.level.size()});
    numbered_ = longest > 0 && longest <= kLongestCellLabel;
    const double zoom =
        numbered_ ? std::max(44.0, std::round(text_width(std::string(longest, '0')) + 20))
                  : std::clamp(std::floor(kMapSide / std::max(samples.x, samples.y)), 1.0, 44.0);
    size_ = {std::max(zoom * samples.x, 24.0), std::max(zoom * samples.y, 24.0)};
    list_key();
  }

  /// The size includes the key, which lies below the map.
  [[nodiscard]] Pixel size() const {
    const double rows = std::ceil(static_cast<double>(key_.size()) / key_columns());
    return {std::max(size_.x, key_width_), size_.y + 8 + kKeyLine * rows};
  }

  void draw(Canvas& canvas) const {
    canvas.image(relief_.image, {0, 0}, size_);
    if (scene_.crossing && !scene_.crossing->route.empty()) draw_route(canvas, route_points());
    for (const terrain::Cell point : scene_.points)
      draw_marker(canvas, centre_of(point), kPaper, marker_size());
    if (scene_.crossing)
      draw_marker(canvas, centre_of(scene_.crossing->pass), Rgb::of(color::kYellow),
                  marker_size() + 2);
    if (numbered_) draw_numbers(canvas);
    for (std::size_t i = 0; i < key_.size(); ++i) {
      const auto place = static_cast<double>(i);
      const Pixel at{std::fmod(place, key_columns()) * key_width_,
                     size_.y + 20 + kKeyLine * std::floor(place / key_columns())};
      key_[i].draw_symbol(canvas, at);
      canvas.text({at.x + kKeySymbol + 8, at.y + 4.5}, key_[i].label, 13, Rgb::of(color::kInk),
                  false);
    }
  }

 private:
  struct KeyEntry {
    std::string label;
    std::function<void(Canvas&, Pixel left_middle)> draw_symbol;
  };

  void list_key() {
    add_ramp("dry ground", relief_.ground);
    add_ramp(scene_.water.name, relief_.water);
    if (relief_.has_no_data)
      add_swatch("no data", Relief::no_data_color(), Relief::no_data_color());
    if (scene_.crossing && !scene_.crossing->route.empty()) {
      key_.push_back({"route", [](Canvas& canvas, Pixel at) {
                        draw_route(canvas, std::array{Pixel{at.x + 3, at.y},
                                                      Pixel{at.x + kKeySymbol - 3, at.y}});
                      }});
    }
    if (scene_.crossing) add_marker("pass", Rgb::of(color::kYellow));
    if (!scene_.points.empty()) add_marker(scene_.points_name, kPaper);
    for (const KeyEntry& entry : key_)
      key_width_ = std::max(key_width_, kKeySymbol + 24 + text_width(entry.label));
  }

  void add_ramp(std::string_view name, const Ramp& ramp) {
    if (!ramp.is_used()) return;
    if (ramp.low < ramp.high) {
      add_swatch(fmt::format("{} {:.6g} to {:.6g}", name, ramp.low, ramp.high), ramp.light,
                 ramp.dark);
    } else {
      add_swatch(name.empty() ? "within reach" : fmt::format("{} {:.6g}", name, ramp.low),
                 ramp.light, ramp.light);
    }
  }

  void add_swatch(std::string label, Rgb from, Rgb to) {
    Bitmap steps(13, 1);
    for (std::size_t x = 0; x < steps.width; ++x)
      steps.set(x, 0, from.toward(to, static_cast<double>(x) / 12));
    key_.push_back({std::move(label), [steps](Canvas& canvas, Pixel at) {
                      canvas.image(steps, {at.x, at.y - 6}, {kKeySymbol, 12});
                    }});
  }

  void add_marker(std::string label, Rgb fill) {
    key_.push_back({std::move(label), [fill](Canvas& canvas, Pixel at) {
                      draw_marker(canvas, {at.x + kKeySymbol / 2, at.y}, fill, 10);
                    }});
  }

  [[nodiscard]] double key_columns() const {
    return std::max(1.0, std::floor(size_.x / key_width_));
  }
  [[nodiscard]] double marker_size() const { return numbered_ ? cell_size() - 12 : 10; }
  [[nodiscard]] double cell_size() const {
    return size_.x / static_cast<double>(relief_.image.width);
  }

  [[nodiscard]] Pixel centre_of(terrain::Cell cell) const {
    const auto along = [&](std::uint64_t index, std::size_t samples, double length) {
      return (static_cast<double>(index) + 0.5) * length /
             static_cast<double>(samples * scene_.overview.step());
    };
    return {along(cell.column, relief_.image.width, size_.x),
            along(cell.row, relief_.image.height, size_.y)};
  }

  /// Steps that are too small to see are left out.
  [[nodiscard]] std::vector<Pixel> route_points() const {
    constexpr double kMostPoints = 50'000;
    const auto& route = scene_.crossing->route;
    const double pixels = static_cast<double>(route.size()) * cell_size() /
                          static_cast<double>(scene_.overview.step());
    const double least_step = std::max(1.0, pixels / kMostPoints);
    std::vector<Pixel> points{centre_of(route.front())};
    for (const terrain::Cell cell : route) {
      const Pixel point = centre_of(cell);
      if (std::hypot(point.x - points.back().x, point.y - points.back().y) >= least_step)
        points.push_back(point);
    }
    points.push_back(centre_of(route.back()));
    return points;
  }

  static void draw_route(Canvas& canvas, std::span<const Pixel> points) {
    canvas.line(points, 5, kPaper);
    canvas.line(points, 2.6, Rgb::of(color::kVermilion));
  }

  static void draw_marker(Canvas& canvas, Pixel centre, Rgb fill, double diameter) {
    canvas.line({&centre, 1}, diameter + 3, Rgb::of(color::kInk));
    canvas.line({&centre, 1}, diameter, fill);
  }

  void draw_numbers(Canvas& canvas) const {
    const auto& labels = scene_.overview.labels();
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const terrain::Cell cell{i / relief_.image.width, i % relief_.image.width};
      const Pixel centre = centre_of(cell);
      Rgb behind = relief_.image.at(i, 0);
      if (std::ranges::count(scene_.points, cell) > 0 ||
          (scene_.crossing && scene_.crossing->pass == cell)) {
        behind = kPaper;
      } else if (scene_.crossing && std::ranges::count(scene_.crossing->route, cell) > 0) {
        canvas.line({&centre, 1}, marker_size() - 4, Rgb::of(color::kVermilion));
        canvas.line({&centre, 1}, marker_size() - 8, behind = kPaper);
      }
      const Rgb ink = behind.green < 135 ? kPaper : Rgb::of(color::kInk);
      const auto& [ground, level, reached_below] = labels[i];
      if (!scene_.water.labels_levels || !labels[i].is_raised()) {
        canvas.text({centre.x, centre.y + 4.5}, ground, 13, ink, true);
      } else {
        canvas.text({centre.x, centre.y - 1}, level, 13, ink, true);
        canvas.text({centre.x, centre.y + 13}, "[" + ground + "]", 10, ink, true);
      }
    }
  }

  const notation::WaterScene& scene_;
  Relief relief_;
  bool numbered_ = false;
  Pixel size_;
  std::vector<KeyEntry> key_;
  double key_width_ = 1;
};

}  // namespace

std::uint64_t bytes_to_draw(terrain::Shape shape, MapFormat format) {
  constexpr std::uint64_t kRouteBytes = 4 << 20;
  constexpr std::uint64_t kBytesPerSample = 24;
  const terrain::Shape sample = notation::sample_shape_of(shape);
  const std::uint64_t bytes = kRouteBytes + kBytesPerSample * sample.cells();
  if (format == MapFormat::svg) return bytes;

  constexpr std::uint64_t kWidestNumberedCell = 92;
  constexpr std::uint64_t kHeadingAndKey = 250;
  constexpr std::uint64_t kBytesPerSquareUnit = 40;  // Four pixels, and the encoder's copies.
  const auto map_side = static_cast<std::uint64_t>(kMapSide);
  const std::uint64_t longest = std::max(sample.rows, sample.columns);
  const std::uint64_t side = std::max(
      map_side, notation::is_shown_with_numbers(shape) ? kWidestNumberedCell * longest : longest);
  return bytes + kBytesPerSquareUnit * side * (side + kHeadingAndKey);
}

std::string draw_water(const notation::WaterScene& scene, MapFormat format,
                       const PngEncoder& encode) {
  const WaterMap map(scene);
  const auto canvas = (format == MapFormat::png ? make_png_canvas : make_svg_canvas)(
      {map.size(), scene.caption(scene).title, map_subtitle(scene)}, encode);
  map.draw(*canvas);
  return canvas->finish();
}

}  // namespace quintet::picture
