#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "check/lane/generators.hpp"
#include "check/lane/reference.hpp"
#include "common/core/isa.hpp"
#include "quintet/lane.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;
constexpr std::size_t kLength = 256 * kMiB;

/// Far more than a branch predictor can learn. Reachable pairs, end to end, are a reachable pair.
constexpr std::size_t kTile = 2 * kMiB;

check::LanePair reachable_tile(double empty) {
  check::Random random(1);
  const std::string start = check::random_lane(random, kTile, empty);
  return {start, check::random_reachable(random, start)};
}

std::string tiled(const std::string& tile, std::size_t length) {
  std::string lane;
  lane.reserve(length);
  while (lane.size() < length) lane += tile;
  return lane;
}

void decide() {
  const Table table(
      "swap: two reachable strings of 256 MiB, one thread",
      {"X", "Kernel", "Time", "Two-pointer loop", "Speed-up", "memcmp", "Share of its speed"});
  for (const int percent : {10, 50, 90}) {
    const check::LanePair tile = reachable_tile(percent / 100.0);
    const std::string start = tiled(tile.start, kLength);
    const std::string end = tiled(tile.end, kLength);
    const std::string twin = tiled(tile.start, kLength);
    const double loop = median_seconds(
        1, {[&] { require(check::can_transform(start, end), "the loop says true"); }})[0];
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      const auto seconds = median_seconds(
          isa == Isa::portable ? 3 : 9,
          {[&] { require(lane::can_transform(start, end), "the kernel says true"); },
           [&] {
             benchmark::ClobberMemory();
             require(std::memcmp(start.data(), twin.data(), kLength) == 0, "memcmp reads all");
           }});
      table.row({fmt::format("{}%", percent), std::string(name_of(isa)), duration_text(seconds[0]),
                 duration_text(loop), ratio_text(loop / seconds[0]), duration_text(seconds[1]),
                 fmt::format("{:.0f}%", 100 * seconds[1] / seconds[0])});
    }
  }
}

void witness() {
  const Table table("swap: the witness, time for each cell",
                    {"Strings", "Cells", "Moves and rounds", "Plan"});
  const check::LanePair tile = reachable_tile(0.5);
  for (const bool convoy : {false, true}) {
    for (const std::size_t length : {4 * kMiB, 40 * kMiB}) {
      const std::string start = convoy ? tiled("RX", length / 2) + std::string(length / 2, 'X')
                                       : tiled(tile.start, length);
      const std::string end =
          convoy ? std::string(start.rbegin(), start.rend()) : tiled(tile.end, length);
      const auto seconds = median_seconds(
          3,
          {[&] { require(lane::measure(start, end).rounds > 0, "tokens move"); },
           [&] { lane::for_each_move(start, end, [](lane::Move move) { DoNotOptimize(move); }); }});
      const auto cells = static_cast<double>(length);
      table.row({convoy ? "One convoy" : "Random, 50% X", fmt::format("{} Mi", length / kMiB),
                 duration_text(seconds[0] / cells), duration_text(seconds[1] / cells)});
    }
  }
}

/// Appends a lane of `kLength` letters, with `line_end` after every `width` of them.
void append_lane(const std::string& path, std::string_view tile, std::size_t width,
                 std::string_view line_end) {
  std::string text;
  for (std::size_t at = 0; at < tile.size(); at += width) {
    text.append(tile.substr(at, width)).append(line_end);
  }
  std::ofstream file(path, std::ios::app);
  for (std::size_t copy = 0; copy < kLength / kTile; ++copy) file << text;
  require(static_cast<bool>(file << '\n' << std::flush), "the temporary folder has room");
}

void files() {
  const Table table("swap: the whole command on strings of 256 MiB, from the page cache",
                    {"Input", "Time", "cat of the same files", "Peak memory"});
  const auto stem = std::filesystem::temp_directory_path() / fmt::format("quintet-{}", getpid());
  const std::string first = stem.string() + "-start";
  const std::string second = stem.string() + "-end";
  const check::LanePair tile = reachable_tile(0.5);
  const auto measure = [&](const char* form, std::size_t width, const char* line_end,
                           const std::vector<std::string>& paths) {
    append_lane(paths.front(), tile.start, width, line_end);
    append_lane(paths.back(), tile.end, width, line_end);
    std::vector<std::string> command{command_path(), "swap"};
    std::vector<std::string> cat{"cat"};
    command.insert(command.end(), paths.begin(), paths.end());
    cat.insert(cat.end(), paths.begin(), paths.end());
    ProcessCost cost;
    const auto seconds =
        median_seconds(3, {[&] { cost = run_process(command); }, [&] { run_process(cat); }});
    table.row({form, duration_text(seconds[0]), duration_text(seconds[1]),
               fmt::format("at most {} MiB", cost.peak_bytes / kMiB + 1)});
    for (const std::string& path : paths) std::filesystem::remove(path);
  };
  measure("Two files of one line", kTile, "", {first, second});
  measure("Two files, lines of 80, CRLF", 80, "\r\n", {first, second});
  measure("One file of two lines", kTile, "", {first});
}

/// The program that the command is measured against: it reads both files, and runs the plain loop.
int two_pointer_program(const char* start_path, const char* end_path) {
  const auto read_lane = [](const char* path) {
    std::string lane(std::filesystem::file_size(path) - 1, '\0');  // All but the line's end.
    std::ifstream(path).read(lane.data(), static_cast<std::streamsize>(lane.size()));
    return lane;
  };
  return check::can_transform(read_lane(start_path), read_lane(end_path)) ? 0 : 1;
}

void against_the_loop() {
  constexpr std::size_t kBytes = 128 * kMiB;
  const Table table("swap: the whole process on two files of 128 MiB, from the page cache",
                    {"X", "Two-pointer program", "Its loop alone", "One thread",
                     "Speed-up on the program", "On the loop alone", "Two threads", "Further"});
  const std::string first = scratch_path("swap-start");
  const std::string second = scratch_path("swap-end");
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  for (const int percent : {10, 50, 90}) {
    const check::LanePair tile = reachable_tile(percent / 100.0);
    const std::string start = tiled(tile.start, kBytes);
    const std::string end = tiled(tile.end, kBytes);
    require((std::ofstream(first) << start << '\n').flush() &&
                (std::ofstream(second) << end << '\n').flush(),
            "the build folder has room");
    const test::Finished answered = test::Process({command_path(), "swap", first, second}).wait();
    require(answered.out == "true\n", "the command says true");
    const auto plain = median_seconds(
        3, {[&] { run_process({self, "--two-pointer", first, second}); },
            [&] { require(check::can_transform(start, end), "the loop says true"); }});
    const auto on = [&](const char* threads) {
      return [&, threads] {
        run_process({command_path(), "swap", first, second, "--threads", threads});
      };
    };
    const auto ours = median_seconds(9, {on("1"), on("2")});
    table.row({fmt::format("{}%", percent), duration_text(plain[0]), duration_text(plain[1]),
               duration_text(ours[0]), ratio_text(plain[0] / ours[0]),
               ratio_text(plain[1] / ours[0]), duration_text(ours[1]),
               ratio_text(ours[0] / ours[1])});
  }
  std::filesystem::remove(first);
  std::filesystem::remove(second);
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  if (argc == 4 && argv[1] == std::string_view("--two-pointer")) {
    return two_pointer_program(argv[2], argv[3]);
  }
  // Files come first: a child's peak memory is never reported as less than this process's own.
  return run_sections(
      argc, argv,
      {{"files", files}, {"loop", against_the_loop}, {"decide", decide}, {"witness", witness}});
}
