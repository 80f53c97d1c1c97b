#include "terrain/picture/map_page.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "common/picture/page.hpp"
#include "terrain/picture/map_slider.hpp"

namespace quintet::picture {
namespace {

using notation::Overview;

/// The script reads the bytes as a typed array.
template <class Number>
std::string array_json(const std::vector<Number>& numbers) {
  static_assert(std::endian::native == std::endian::little);
  return '"' +
         base64_of(
             {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)}) +
         '"';
}

template <class Pick>
std::string samples_json(const Overview& overview, const Pick& pick) {
  std::vector<float> numbers;
  numbers.reserve(overview.samples().size());
  for (const Overview::Sample& sample : overview.samples())
    numbers.push_back(static_cast<float>(pick(sample)));
  return array_json(numbers);
}

template <class Number>
std::string whole_json(Number number) {
  return std::to_string(number);
}

std::string flag_json(bool truth) { return truth ? "true" : "false"; }
std::string colors_json(const std::vector<Rgb>& colors) {
  return json::list(colors, whole_json<Rgb>);
}

/// In the order that a canvas takes.
std::string matrix_json(const raster::Affine& transform) {
  const auto& terms = transform.terms;
  return json::list(std::array{terms[1], terms[4], terms[2], terms[5], terms[0], terms[3]},
                    json::value);
}

std::string figures_json(const Figures& figures) {
  return json::list(figures, [](const auto& figure) {
    return fmt::format("[{},{}]", json::text(figure.first), json::text(figure.second));
  });
}

std::string slider_json(const MapSlider& slider) {
  const auto stop_json = [](const SliderStop& stop) {
    return json::object({{"value", json::value(stop.value)},
                         {"text", json::text(stop.text)},
                         {"figures", figures_json(stop.figures)},
                         {"deepest", json::value(stop.deepest)}});
  };
  return json::object({{"name", json::text(slider.name)},
                       {"first", whole_json(slider.first)},
                       {"stops", json::list(slider.stops, stop_json)}});
}

std::string symbol_json(Symbol symbol) {
  return json::text(path_of({outline_of(symbol, {}, 6)}) + 'z');
}

std::string key_json(const MapKey& key) {
  const auto tick_json = [](const Tick& tick) {
    return fmt::format("[{},{}]", json::value(tick.at), json::text(tick.text));
  };
  const auto bar_json = [&](const KeyBar& bar) {
    return json::object({{"label", json::text(bar.label)},
                         {"colors", colors_json(bar.colors)},
                         {"ticks", json::list(bar.ticks, tick_json)}});
  };
  const auto sign_json = [](const KeySign& sign) {
    return json::object({{"label", json::text(sign.label)},
                         {"color", whole_json(sign.color)},
                         {"width", json::value(sign.line_width)},
                         {"outline", sign.symbol ? symbol_json(*sign.symbol) : "null"}});
  };
  return json::object(
      {{"bars", json::list(key.bars, bar_json)}, {"signs", json::list(key.signs, sign_json)}});
}

std::string stroke_json(const NamedStroke& named) {
  return json::object({{"path", json::text(path_of(named.stroke.lines))},
                       {"color", whole_json(named.stroke.color)},
                       {"width", json::value(named.stroke.width)},
                       {"order", whole_json(named.order)}});
}

std::string marker_json(const Marker& marker) {
  return json::object({{"x", json::value(marker.at.x)},
                       {"y", json::value(marker.at.y)},
                       {"symbol", whole_json(static_cast<int>(marker.symbol))},
                       {"color", whole_json(marker.fill)},
                       {"text", json::text(marker.text)},
                       {"rank", whole_json(marker.rank)}});
}

std::string frame_json(const MapFrame& frame, const Overview& overview) {
  const notation::Site& site = overview.site();
  const auto middles = [](const notation::SampledAxis& axis) {
    std::vector<std::uint64_t> cells(axis.blocks);
    for (std::size_t block = 0; block < cells.size(); ++block) cells[block] = axis.middle_of(block);
    return json::list(cells, whole_json<std::uint64_t>);
  };
  return json::object(
      {{"width", json::value(frame.size().x)},
       {"height", json::value(frame.size().y)},
       {"blocks", matrix_json(frame.blocks())},
       {"blockSide", json::value(frame.block_side())},
       {"rows", middles(overview.sampling().rows)},
       {"columns", middles(overview.sampling().columns)},
       {"coordinates", frame.coordinates() ? matrix_json(*frame.coordinates()) : "null"},
       {"inDegrees", flag_json(site.placement.geographic)},
       {"inMetres", flag_json(site.in_metres)},
       {"scale", json::value(frame.scale().value_or(NAN))},
       {"scaleNote", json::text(frame.scale_note())},
       {"north", json::value(frame.north().value_or(NAN))}});
}

std::string palette_json(const Relief& relief) {
  const auto ramp_json = [](const Ramp& ramp) {
    return json::object({{"colors", colors_json(ramp.colors)},
                         {"low", json::value(ramp.range.low)},
                         {"high", json::value(ramp.range.high)}});
  };
  return json::object(
      {{"ground", ramp_json(relief.ground)},
       {"depth", ramp_json(relief.depth)},
       {"covers",
        json::list(kCoverStyles, [](CoverStyle style) { return whole_json(style.color); })},
       {"tints", json::list(kRegionTints, whole_json<Rgb>)},
       {"tintShare", json::value(kRegionTintShare)},
       {"groundShading", json::value(kGroundShading)},
       {"waterShading", json::value(kWaterShading)}});
}

}  // namespace

std::string map_page(const MapParts& parts) {
  constexpr std::array kThemeNames{"lakes", "flood", "flood", "ponds", "hollows", "drainage"};
  const Relief& relief = parts.relief;
  const notation::WaterScene& scene = relief.scene;
  const Overview& overview = scene.overview;
  const auto arrival = [](const Overview::Sample& sample) {
    return std::isnan(sample.far_arrival) ? sample.arrival : sample.far_arrival;
  };
  const auto ground = [](const Overview::Sample& sample) { return sample.ground; };
  std::string data = json::object(
      {{"theme", json::text(kThemeNames[static_cast<std::size_t>(scene.theme)])},
       {"unit", json::text(overview.site().height_unit)},
       {"sampled", flag_json(!overview.sampling().is_whole())},
       {"frame", frame_json(parts.frame, overview)},
       {"palette", palette_json(relief)},
       {"key", key_json(parts.key)},
       {"slider", slider_json(MapSlider(scene, parts.linework))},
       {"features", json::list(relief.features.figures, figures_json)},
       {"strokes", json::list(parts.linework.strokes, stroke_json)},
       {"symbols",
        json::list(std::array{Symbol::circle, Symbol::square, Symbol::diamond}, symbol_json)},
       {"markers", json::list(parts.linework.markers, marker_json)},
       {"ground", samples_json(overview, ground)},
       {"water",
        scene.theme == notation::Theme::drainage ? "\"\"" : samples_json(overview, arrival)},
       {"covers", array_json(relief.covers)},
       {"light", array_json(relief.light)},
       {"regions", array_json(relief.features.numbers)}});
  return Page{parts.heading,
              std::string(web_file("map.html")),
              std::move(data),
              {"relief.js", "view.js", "panels.js", "map.js"}}
      .finish();
}

}  // namespace quintet::picture
