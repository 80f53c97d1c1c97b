#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/core/staged_file.hpp"
#include "terrain/gis/module.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster {

/// Throws: InputError if `output` is one of `inputs` or a file in one, by any name or link.
void require_not_input(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs);

struct OutputOptions {
  Overwrite overwrite = Overwrite::no;
  std::vector<std::string> creation_options{};  ///< GDAL's, as KEY=VALUE.
  std::vector<std::filesystem::path> inputs{};  ///< Files that must not be replaced.
  const Reader* georeferenced_like = nullptr;
  std::uint64_t memory = 64 << 20;  ///< The bytes that it may spend on being quick.
  std::string format{};             ///< A GDAL driver's name. Without one, the extension chooses.
};

/// A raster that appears whole or not at all, in the format that its extension names.
class Output {
 public:
  /// Throws: InputError if the path, its format or an option is refused. IoError.
  Output(const std::filesystem::path& path, const Layout& layout, OutputOptions options,
         const Control& control);

  [[nodiscard]] WritingCost cost() const { return writer_->cost(); }

  /// Each takes cells as a `Reader` gives them, each cell once, from any thread, and compresses
  /// them on all threads. A block is held until its last cell comes, so windows should be large,
  /// and begin and end on multiples of 256. Throws: IoError.
  void write(const Window& window, const terrain::GridView& cells);
  void write(const Window& window, const CellSource& source) { writer_->write(window, source); }

  /// Does all of `commit` that can well fail. Where several files must appear together, prepare
  /// each before committing any.
  void prepare();

  /// Gives the file its name, and removes sidecars that describe an earlier file of that name.
  /// Throws: IoError. InputError if the format cannot hold the cells exactly.
  void commit();

 private:
  std::filesystem::path path_;
  std::vector<std::filesystem::path> inputs_;
  Control control_;
  StagedFile staged_;
  std::unique_ptr<Writer> writer_;
  bool prepared_ = false;
};

}  // namespace quintet::raster
