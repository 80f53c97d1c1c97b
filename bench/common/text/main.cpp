// Each reader through the whole command, at a large size and at ten times that.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>

#include "check/random.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

constexpr std::uint64_t kColumns = 1000;

void write_heights(std::ostream& file, std::uint64_t cells, const char* between_cells,
                   const char* between_rows) {
  check::Random random(1);
  for (std::uint64_t i = 0; i < cells; ++i) {
    if (i > 0) file << (i % kColumns == 0 ? between_rows : between_cells);
    file << fmt::format("{:.2f}", 1000 * random.unit());
  }
}

void write_brackets(std::ostream& file, std::uint64_t cells) {
  write_heights(file << "[[", cells, ",", "],[");
  file << "]]\n";
}

void write_csv(std::ostream& file, std::uint64_t cells) { write_heights(file, cells, ",", "\n"); }

void write_esri_ascii(std::ostream& file, std::uint64_t cells) {
  file << fmt::format("ncols {}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n", kColumns,
                      cells / kColumns);
  write_heights(file, cells, " ", "\n");
}

void write_pairs(std::ostream& file, std::uint64_t rows) {
  check::Random random(1);
  file << "from_row,from_col,to_row,to_col\n";
  for (std::uint64_t i = 0; i < 4 * rows; ++i) file << random.below(2) << (i % 4 == 3 ? '\n' : ',');
}

/// Already solved, so that only reading is timed.
void write_board(std::ostream& file, std::uint64_t tiles) {
  for (std::uint64_t i = 1; i <= tiles; ++i) file << i % tiles << (i % 200 == 0 ? '\n' : ' ');
}

void write_lanes(std::ostream& file, std::uint64_t letters) {
  for (const char* const piece : {"RXXLRXRXLX", "XRLXXRRLXX"}) {
    for (std::uint64_t i = 0; i < letters; i += 10) file << piece;
    file << '\n';
  }
}

/// A complete tree, in level order.
void write_tree(std::ostream& file, std::uint64_t keys) {
  for (std::uint64_t i = 1; i <= keys; ++i) {
    const std::uint64_t first_of_level = std::bit_floor(i);
    file << (i == 1 ? '[' : ',')
         << (2 * (i - first_of_level) + 1) * (std::bit_floor(keys) / first_of_level);
  }
  file << "]\n";
}

void write_number(std::ostream& file, std::uint64_t digits) { file << std::string(digits, '7'); }

void write_batch(std::ostream& file, std::uint64_t lines) {
  for (std::uint64_t k = 1; k <= lines; ++k) file << "30 " << k << '\n';
}

void write_results(std::ostream& file, std::uint64_t lines) {
  for (std::uint64_t key = 1; key <= lines; ++key) {
    file << fmt::format(R"({{"command":"split","input":{{"tree":[{0}],"target":0}},)"
                        R"("answer":[[],[{0}]],"relinked":[]}})",
                        key)
         << '\n';
  }
}

struct Reader {
  std::string name;
  std::uint64_t size;
  std::string unit;
  void (*write)(std::ostream&, std::uint64_t);
  std::vector<std::string> before_file;
  std::vector<std::string> after_file{};
};

/// The median of three runs.
ProcessCost cost_of_reading(const Reader& reader, std::uint64_t size) {
  const std::filesystem::path path = scratch_path("input.txt");
  std::ofstream file(path);
  reader.write(file, size);
  file.close();
  std::vector<std::string> words{command_path()};
  words.insert(words.end(), reader.before_file.begin(), reader.before_file.end());
  words.push_back(path);
  words.insert(words.end(), reader.after_file.begin(), reader.after_file.end());
  std::array costs{run_process(words), run_process(words), run_process(words)};
  std::filesystem::remove(path);
  std::ranges::sort(costs, {}, &ProcessCost::seconds);
  return costs[1];
}

void read_at_two_sizes() {
  const std::vector<std::string> next_door{"--to", "cell:0,1"};
  const std::vector<Reader> readers{
      {"Grid in brackets", 1'000'000, "cells", write_brackets, {"swim"}, next_door},
      {"Grid in CSV", 1'000'000, "cells", write_csv, {"swim"}, next_door},
      {"ESRI ASCII grid", 1'000'000, "cells", write_esri_ascii, {"swim"}, next_door},
      {"Pairs", 100'000, "rows", write_pairs, {"swim", "[[0,2],[1,3]]", "--pairs"}},
      {"Board", 4'000, "tiles", write_board, {"slide"}},
      {"Two strings", 10'000'000, "letters", write_lanes, {"swap"}},
      {"Tree", 1'000'000, "keys", write_tree, {"split"}, {"1"}},
      {"Number", 1'000, "digits", write_number, {"symbol", "inf"}},
      {"Batch", 100'000, "lines", write_batch, {"symbol", "--batch"}},
      {"Saved results", 10'000, "lines", write_results, {"verify"}}};
  const Table table("The whole command, at one size and at ten times that",
                    {"Input", "Size", "Time", "Peak", "Time at 10×", "Peak at 10×"});
  for (const Reader& reader : readers) {
    std::vector<std::string> row{reader.name, fmt::format("{} {}", reader.size, reader.unit)};
    for (const std::uint64_t size : {reader.size, 10 * reader.size}) {
      const ProcessCost cost = cost_of_reading(reader, size);
      row.push_back(duration_text(cost.seconds));
      row.push_back(fmt::format("{} MiB", cost.peak_bytes >> 20));
    }
    table.row(row);
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  return quintet::bench::run_sections(argc, argv, {{"readers", quintet::bench::read_at_two_sizes}});
}
