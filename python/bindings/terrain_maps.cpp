// Explanations and maps of the terrain problems, for grids in memory.

#include "reasons.hpp"
#include "terrain.hpp"
#include "terrain/picture/map.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/text/drainage_survey.hpp"
#include "terrain/text/explanation.hpp"
#include "terrain/text/runoff_scenes.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::python {
namespace {

using notation::Mark;
using notation::WaterScene;
using study::GroundSizes;

/// Room for the levels that `flood` or `fill` gives a grid.
class WaterLevels {
 public:
  explicit WaterLevels(const terrain::GridView& heights)
      : cells_(heights.shape().cells() * size_of(heights.encoding().type)),
        valid_(heights.shape().cells()),
        view_(cells_.data(), heights.shape(), heights.encoding(), 0, {valid_.data()}) {}

  [[nodiscard]] terrain::Output output() { return {cells_.data(), valid_.data()}; }
  [[nodiscard]] const terrain::GridView& view() const { return view_; }

 private:
  std::vector<std::byte> cells_;
  std::vector<std::uint8_t> valid_;
  terrain::GridView view_;
};

/// A grid with what the user placed on it. Each problem's function solves as much as its scene
/// needs, and gives the explanation or the picture that is wanted.
class MapRenderer {
 public:
  /// `ground` is null for cells that cannot be measured. Python keeps `grid` alive.
  MapRenderer(picture::Request wanted, const Grid& grid, const study::Placement& placement,
              std::tuple<double, double, double> map_units, const GroundSizes* ground,
              const nb::bytes& modules)
      : wanted_(std::move(wanted)),
        heights_(grid.view),
        whole_{{}, heights_.shape()},
        site_{placement, heights_.encoding().type, grid.units,
              std::make_from_tuple<raster::MapUnits>(map_units)},
        modules_(modules.c_str(), modules.size()) {
    site_.is_for_page = wanted_.is_page();
    if (ground != nullptr) site_.measure(*ground);
  }

  void mark_cells(Mark mark, const Flags& flags) { masks_.emplace_back(mark, flags); }

  void mark_stretch(Mark mark, Index first, std::uint64_t length) {
    stretches_.emplace_back(mark, terrain::Window{cell_at(first), {1, length}});
  }

  /// `route` is empty if no level joins the ends, which are then shown at `ends`.
  [[nodiscard]] nb::bytes swim(const BoundSources& start, const BoundSources& end, int neighbors,
                               std::pair<Index, Index> ends, const std::vector<Index>& route,
                               std::optional<Index> pass, std::optional<Index> spill) const {
    return show([&](const Control& control) {
      const auto level = pass ? heights_.at(cell_at(*pass)) : std::nullopt;
      WaterScene scene =
          notation::swim_scene(site_, {cell_at(ends.first), cell_at(ends.second)}, level);
      if (level && pass) scene.crossing = {*level, cell_at(*pass), cells_at(route)};
      if (spill) scene.spill = cell_at(*spill);
      WaterLevels levels(heights_);
      const terrain::Neighbors touching{neighbors};
      terrain::flood(heights_, levels.output(), start.sources, touching, control);
      scene.overview.add(whole_, heights_, levels.view());
      terrain::flood(heights_, levels.output(), end.sources, touching, control);
      scene.overview.add_far_lake(whole_, heights_, levels.view());
      scene.add_sources(start.sources);
      scene.add_sources(end.sources);
      return scene;
    });
  }

  /// `table` is null unless one was asked for.
  [[nodiscard]] nb::bytes flood(const BoundSources& sources, int neighbors,
                                std::optional<std::string_view> level,
                                const study::StageTable* table, bool has_sea) const {
    return show([&](const Control& control) {
      std::vector<double> listed;
      if (table != nullptr) listed.assign(table->levels().begin(), table->levels().end());
      WaterScene scene = notation::flood_scene(
          site_, level ? notation::parse_level(*level) : std::nullopt, std::move(listed));
      if (table != nullptr) notation::add_stage_lines(scene, *table, has_sea);
      WaterLevels levels(heights_);
      terrain::flood(heights_, levels.output(), sources.sources, terrain::Neighbors{neighbors},
                     control);
      scene.overview.add(whole_, heights_, levels.view());
      scene.add_sources(sources.sources);
      return scene;
    });
  }

  [[nodiscard]] nb::bytes fill(const BoundSources& sinks, std::string_view outlets,
                               int neighbors) const {
    return show([&](const Control& control) {
      WaterScene scene = notation::fill_scene(site_);
      add_filled(scene, rules_of({}, sinks, outlets, neighbors), control);
      return scene;
    });
  }

  [[nodiscard]] nb::bytes hollows(const BoundSources& sinks, std::string_view outlets,
                                  int neighbors, const GroundSizes& ground,
                                  std::string_view min_depth, std::string_view min_area,
                                  std::string_view min_volume) const {
    return show([&](const Control& control) {
      const terrain::RunoffRules rules = rules_of(ground, sinks, outlets, neighbors);
      const terrain::HollowFilter filter = study::hollow_filter(
          study::read_least_hollow({"min_depth", min_depth}, {"min_area", min_area},
                                   {"min_volume", min_volume}),
          ground, site_.type);
      WaterScene scene = notation::hollows_scene(site_);
      add_filled(scene, rules, control);
      notation::add_hollows(scene,
                            {terrain::hollows(heights_, rules, filter, control), site_.placement,
                             site_.units, ground.height_unit},
                            control);
      return scene;
    });
  }

  [[nodiscard]] nb::bytes rain(const BoundSources& sinks, const Grid& depths, double fallen,
                               double held, double lost) const {
    return show([&](const Control&) {
      WaterScene scene = notation::rain_scene(site_);
      notation::add_rain(scene, heights_, depths.view, {fallen, held, lost});
      scene.add_sources(sinks.sources);
      return scene;
    });
  }

  /// `flow` is in ESRI's codes. With no `threshold`, one is chosen to suit the grid.
  [[nodiscard]] nb::bytes drain(const BoundSources& sinks, const Target& flow, bool had_directions,
                                const GroundSizes& ground,
                                std::optional<std::string_view> threshold,
                                const std::vector<Index>& points, std::string_view snap) const {
    notation::DrainageFacts facts{.had_directions = had_directions, .points = cells_at(points)};
    facts.threshold =
        threshold ? study::read_area(*threshold) : notation::shown_threshold(ground, whole_.shape);
    const auto survey = [&](const Control& control) {
      WaterScene scene = notation::drain_scene(site_);
      scene.add_sources(sinks.sources);
      if (!had_directions) scene.overview.add_ground(whole_, heights_);
      study::Drainage drainage(terrain::FlowView{span_of<std::uint8_t>(flow), whole_.shape}, ground,
                               control);
      const std::vector<study::Gauge> gauges =
          drainage.gauges(facts.points, study::read_length(snap));
      for (const auto& [cell, cells, area] : gauges) scene.gauges.push_back({cell, cells, area});
      facts.largest_outlet = drainage.largest_outlet();
      notation::survey_streams(drainage, drainage.streams(facts.threshold), scene, facts);
      drainage.watersheds(
          gauges, [&](const auto&... labels) { notation::add_watersheds(scene, labels...); });
      return scene;
    };
    return show(survey,
                [&](const WaterScene& scene) { return notation::explain_drainage(scene, facts); });
  }

 private:
  [[nodiscard]] nb::bytes show(const std::function<WaterScene(const Control&)>& make_scene,
                               const std::function<std::string(const WaterScene&)>& explain =
                                   notation::explain_water) const {
    const auto marked_scene = [&](Control control) {
      control.on_warning = {};  // The call that found the answer has given the warnings.
      WaterScene scene = make_scene(control);
      for (const auto& [mark, flags] : masks_)
        scene.overlay.add_marks(whole_, mark, {mask_of(flags).bytes, whole_.shape.cells()});
      for (const auto& [mark, stretch] : stretches_) scene.overlay.add_marks({&stretch, 1}, mark);
      return scene;
    };
    return render(
        wanted_, [&](const Control& control) { return explain(marked_scene(control)); },
        [&](const Control& control) {
          return picture::draw_map(marked_scene(control), wanted_, modules_);
        });
  }

  void add_filled(WaterScene& scene, const terrain::RunoffRules& rules,
                  const Control& control) const {
    WaterLevels levels(heights_);
    terrain::fill(heights_, levels.output(), rules.outlets, rules.sinks, rules.neighbors, control);
    scene.overview.add(whole_, heights_, levels.view());
    scene.add_sources(rules.sinks);
  }

  [[nodiscard]] terrain::RunoffRules rules_of(const GroundSizes& ground, const BoundSources& sinks,
                                              std::string_view outlets, int neighbors) const {
    return study::runoff_rules(ground, site_.units,
                               study::choice_named<terrain::Outlets>(study::kOutletNames, outlets),
                               terrain::Neighbors{neighbors}, sinks.sources);
  }

  picture::Request wanted_;
  terrain::GridView heights_;
  terrain::Window whole_;
  notation::Site site_;
  std::string modules_;  ///< The folder of the Cairo module.
  std::vector<std::pair<Mark, Flags>> masks_;
  std::vector<std::pair<Mark, terrain::Window>> stretches_;
};

}  // namespace

void bind_terrain_maps(nb::module_& module) {
  const auto given = nb::arg();
  const auto or_none = nb::arg().none();
  const auto exact = nb::arg().noconvert();
  nb::enum_<Mark>(module, "Mark")
      .value("sea", Mark::sea)
      .value("source", Mark::source)
      .value("wall", Mark::wall)
      .value("cut", Mark::cut);
  nb::class_<MapRenderer>(module, "MapRenderer")
      .def(nb::init<picture::Request, const Grid&, const study::Placement&,
                    std::tuple<double, double, double>, const GroundSizes*, const nb::bytes&>(),
           given, given, given, given, or_none, given, nb::keep_alive<1, 3>())
      .def("mark_cells", &MapRenderer::mark_cells, given, exact)
      .def("mark_stretch", &MapRenderer::mark_stretch)
      .def("swim", &MapRenderer::swim, given, given, given, given, given, or_none, or_none)
      .def("flood", &MapRenderer::flood, given, given, or_none, or_none, given)
      .def("fill", &MapRenderer::fill)
      .def("hollows", &MapRenderer::hollows)
      .def("rain", &MapRenderer::rain)
      .def("drain", &MapRenderer::drain, given, exact, given, given, or_none, given, given);
}

}  // namespace quintet::python
