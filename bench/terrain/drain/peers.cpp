#include "peers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <span>

#include "check/terrain/landscapes.hpp"
#include "ground.hpp"
#include "support/process.hpp"
#include "support/report.hpp"
#include "terrain/engine/smooth_terrain.hpp"

namespace quintet::bench {
namespace {

/// Empty, after saying so, if there is none.
std::string peers_python() {
  const char* const python = std::getenv("QUINTET_PEERS_PYTHON");
  if (python != nullptr && *python != '\0') return python;
  fmt::print("\nThe peers were not run: set QUINTET_PEERS_PYTHON.\n");
  return "";
}

template <class Value>
std::string save_array(const std::string& name, const std::vector<Value>& values) {
  std::string path = scratch_path(name);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(values.data()),
             static_cast<std::streamsize>(values.size() * sizeof(Value)));
  return path;
}

double ask_peer(const std::string& python, std::vector<std::string> words, terrain::Shape shape) {
  words.insert(words.begin(), {python, QUINTET_PEERS_SCRIPT});
  words.insert(words.end(), {std::to_string(shape.rows), std::to_string(shape.columns)});
  const test::Finished run = test::Process(words).wait();
  require(run.exit == 0, fmt::format("{} runs\n{}", words[3], run.err));
  return std::stod(run.out);
}

}  // namespace

void drain_peers_section() {
  const std::string python = peers_python();
  if (python.empty()) return;
  const std::optional<Ground> srtm = real_ground("N00E010.hgt");
  const Table table("Directions and accumulation from raw heights, one thread, time a cell",
                    {"Grid", "TopoToolbox", "pyflwdir", "Quintet", "Against the faster"});
  const auto compare = [&](const Ground& ground) {
    const std::string path = save_array("heights.raw", ground.bytes);
    const char* const type = ground.encoding.type == terrain::CellType::int16 ? "int16" : "float32";
    const double topotoolbox = ask_peer(python, {"time", "TopoToolbox", path, type}, ground.shape);
    const double ours = median_seconds(5, {[&] { ground.drain(1); }})[0];
    const double pyflwdir = ask_peer(python, {"time", "pyflwdir", path, type}, ground.shape);
    std::filesystem::remove(path);
    table.row({ground.name, ground.per_cell(topotoolbox), ground.per_cell(pyflwdir),
               ground.per_cell(ours), ratio_text(std::min(topotoolbox, pyflwdir) / ours)});
  };
  if (srtm) compare(*srtm);
  compare({"4000² smooth", smooth_terrain(4000, 1)});
  compare({"4000² fractal", check::fractal_terrain(4000, 4000, 1)});
}

void drain_agreement_section() {
  const std::string python = peers_python();
  if (python.empty()) return;
  std::vector<Ground> grounds{{"1000² fractal", check::fractal_terrain(1000, 1000, 1)}};
  for (const char* name : {"N00E010.hgt", "rhine_elv0.tif"}) {
    if (auto ground = real_ground(name)) grounds.push_back(std::move(*ground));
  }
  const Table table("Cells whose count differs when a peer accumulates Quintet's directions",
                    {"Grid", "pyflwdir", "pysheds"});
  for (const Ground& ground : grounds) {
    std::vector<std::uint8_t> codes(ground.shape.cells());
    std::vector<std::uint64_t> counts(codes.size());
    terrain::drain(ground.view(), codes);
    terrain::accumulate_cells({codes, ground.shape}, counts);
    const std::string codes_path = save_array("codes.raw", codes);
    const std::string counts_path = save_array("counts.raw", counts);
    const auto differences = [&](const char* peer) {
      return ask_peer(python, {"compare", peer, codes_path, counts_path}, ground.shape);
    };
    const double pyflwdir = differences("pyflwdir");
    const double pysheds = differences("pysheds");
    for (const std::string& path : {codes_path, counts_path}) std::filesystem::remove(path);
    table.row({ground.name, fmt::to_string(pyflwdir), fmt::to_string(pysheds)});
    require(pyflwdir == 0 && pysheds == 0, "the peers compute the same accumulation");
  }
}

}  // namespace quintet::bench
