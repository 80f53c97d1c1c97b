#include "terrain/command/surface.hpp"

#include <fmt/format.h>

#include "common/core/stopwatch.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/scene_marks.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::cli {
namespace {

/// Where a result goes, a window at a time: to a raster, or into memory to be printed.
class SurfaceSink {
 public:
  explicit SurfaceSink(SurfaceTask& task)
      : task_(task), layout_(task.depths ? task.depths->layout() : task.grid.layout()) {
    if (!task.out) {
      require_no_out_needed();
      if (task.prints) held_.emplace(layout_.shape, layout_.encoding(), !task.depths);
      return;
    }
    raster::forbid_sockets();
    file_ = &task.files.add_raster("result", *task.out, layout_,
                                   {.creation_options = task.creation_options,
                                    .memory = task.memory.spare(),
                                    .format = task.format});
    task.memory = task.memory.leaving_for(*file_);
  }

  void take(const terrain::Window& window, const terrain::GridView& heights,
            const terrain::GridView& levels) {
    if (task_.measure) task_.measure(window, heights, levels);
    const Stopwatch watch;
    if (task_.scene) task_.scene->overview.add(window, heights, levels);
    const auto result = [&](const terrain::Window& part, const raster::TakeCells& keep) {
      if (!task_.depths) return keep(levels.part(part));
      keep(task_.depths->of(heights.part(part), levels.part(part)).view());
    };
    if (file_ != nullptr) {
      file_->write(window, result);
    } else if (held_) {
      result({{}, window.shape}, [&](const auto& cells) { held_->paste(window.origin, cells); });
    }
    seconds_ += watch.seconds();
  }

  [[nodiscard]] double seconds() const { return seconds_; }

  [[nodiscard]] bool can_mark_no_data() const {
    return file_ == nullptr || raster::is_floating(layout_.type) || layout_.nodata ||
           layout_.masked;
  }

  void finish(Report& report) {
    if (file_ != nullptr) {
      report.answer = *task_.out;
      if (std::filesystem::path(*task_.out).is_relative()) {
        report.witness = {{"folder", std::filesystem::current_path().string()}};
      }
    }
    if (!held_) return;
    const std::string text = notation::grid_text(held_->view(), {layout_.scale, layout_.offset});
    report.line = text;
    report.answer = levels_json(text);
  }

 private:
  void require_no_out_needed() const {
    if (!task_.creation_options.empty()) throw InputError("--co needs an OUT to apply to");
    if (!task_.format.empty()) throw InputError("--format needs an OUT to apply to");
    if (task_.prints) require_printable(task_.grid);
  }

  SurfaceTask& task_;
  raster::Layout layout_;
  raster::Output* file_ = nullptr;
  std::optional<Cells> held_;
  double seconds_ = 0;
};

double seconds_reading_inputs(const SurfaceTask& task) {
  return task.grid.seconds_reading() + task.sources.seconds_reading();
}

}  // namespace

void require_printable(const Grid& grid) {
  if (grid.shape().cells() <= kMaxPrintedCells) return;
  throw InputError(fmt::format(
      "{} has {}, and at most 10,000 are printed; name an OUT file after it, such as out.tif",
      grid.title(), notation::counted(grid.shape().cells(), "cell")));
}

SurfaceOperands split_surface_operands(const Operands& operands) {
  if (operands.words.size() != 2) return {operands, std::nullopt};
  const std::string& out = operands.words[1];
  return {{.words = {operands.words[0]}}, out == "-" ? std::nullopt : std::optional(out)};
}

raster::OutputSet output_set_for(const Grid& grid, const PlacedSources& sources,
                                 const Request& request) {
  std::vector<std::filesystem::path> inputs = grid.files();
  std::ranges::copy(sources.files(), std::back_inserter(inputs));
  return {grid.frame(), request.overwrite, std::move(inputs), request.control};
}

void commit_surface(SurfaceTask& task) {
  if (task.out) task.memory.release_to_gdal();
  task.files.commit();
}

Report make_surface(SurfaceTask& task, const Request& request) {
  SurfaceSink sink(task);
  const double read_before = seconds_reading_inputs(task);
  const Stopwatch watch;
  const terrain::Coverage coverage =
      task.memory.run(task.grid, task.out.has_value(), [&](std::uint64_t share) {
        return task.solve(share, [&sink](const auto&... result) { sink.take(result...); });
      });
  Report report;
  report.solve_seconds =
      watch.seconds() - sink.seconds() - (seconds_reading_inputs(task) - read_before);
  report.counters = {{"cells", task.grid.shape().cells()},
                     {"with_data", coverage.with_data},
                     {"reached", coverage.reached}};
  if (coverage.with_data == 0) task.grid.require_some_data(request.control);
  if (coverage.reached == 0) {
    if (!sink.can_mark_no_data()) throw InputError(std::string(task.nothing_reached));
    request.control.warn(task.nothing_reached);
  }
  if (request.json) report.input = task.grid.record();
  if (task.scene && request.picture != PictureFormat::none) {
    mark_sources(task.grid, task.sources, *task.scene);
    mark_earthworks(task.grid, *task.scene);
  }
  if (task.scene) add_reasons(task.grid, *task.scene, request, report);
  sink.finish(report);
  return report;
}

}  // namespace quintet::cli
