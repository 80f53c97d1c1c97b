#include "common/command/solver.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/drain_job.hpp"

namespace quintet::cli {
namespace {

class DrainSolver final : public Solver {
 public:
  explicit DrainSolver(const Arguments& arguments) : options_(arguments) {}

  Report solve(const Operands& operands, const Request& request) override {
    return run_drain(options_, split_surface_operands(operands), request);
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  DrainOptions options_;
};

}  // namespace

Command drain_command() {
  return {
      .name = "drain",
      .summary = "Find each cell's way out of a grid, with streams and watersheds",
      .usage = {"GRID [OUT]"},
      .description =
          std::string(
              "GRID need not be filled. OUT gets the D8 flow directions: in esri codes "
              "1 E, 2 SE, 4 S, 8 SW, 16 W, 32 NW, 64 N and 128 NE, "
              "with 0 where water leaves or ends. Slopes and areas are measured on the "
              "ground. With no file named, a grid of up to 10,000 cells is printed. A FILE's "
              "extension chooses between a raster, shapes (.gpkg, .geojson, .shp) and a table "
              "(.csv, or - to print it).\n")
              .append(kGridHelp)
              .append("\n")
              .append(kSourceHelp)
              .append("\n")
              .append(kPointHelp),
      .options = drain_option_list(),
      .examples =
          {{"quintet drain '[[9,9,9],[9,1,5],[9,9,9]]'", "[[2,4,4],[1,1,0],[128,64,64]]"},
           {"quintet drain dem.tif --gauge lonlat:10.82,0.23 --snap 300m --watershed w.gpkg", ""}},
      .stops_cleanly = true,
      .run = run_solver<DrainSolver>,
      .verify = verify_drain,
  };
}

}  // namespace quintet::cli
