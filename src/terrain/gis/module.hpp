#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "terrain/gis/raster.hpp"
#include "terrain/gis/vector.hpp"

namespace quintet::raster {

using TakeCells = std::function<void(const terrain::GridView&)>;

/// Hands `take` the cells of `part`, which counts from the corner of the window being written. It
/// is called on several threads at once, for a block of the file at a time.
using CellSource = std::function<void(const Window& part, const TakeCells& take)>;

/// The memory that writing a raster takes, besides GDAL's cache.
struct WritingCost {
  std::uint64_t while_writing = 0;
  std::uint64_t to_finish = 0;  ///< Afterwards, to copy a draft into the format asked for.
};

/// Writes one band. Any thread may call it.
class Writer {
 public:
  virtual ~Writer() = default;

  [[nodiscard]] virtual WritingCost cost() const = 0;

  /// Takes cells as a `Reader` gives them. Each cell of the raster is written once.
  virtual void write(const Window& window, const CellSource& source) = 0;

  /// Closes the file. It is whole only if this returns.
  virtual void finish() = 0;
};

struct WriteRequest {
  std::filesystem::path path;  ///< In a folder of its own, where scratch files may go too.
  std::string shown_name;      ///< What messages call it.
  Layout layout;
  const Reader* georeferenced_like = nullptr;
  std::vector<std::string> options{};  ///< GDAL's creation options, as KEY=VALUE.
  std::uint64_t memory = 0;            ///< The bytes that it may spend on being quick.
  Control control{};
  std::string format{};  ///< A driver's name. Without one, the extension chooses.
};

/// What each feature of a vector file has.
struct Schema {
  enum class Shapes { none, points, lines, polygons };
  Shapes shapes = Shapes::none;
  std::vector<study::Column> columns{};
  std::string format{};  ///< A driver's name. Without one, the extension chooses.
};

/// Writes one layer of features.
class FeatureWriter {
 public:
  virtual ~FeatureWriter() = default;

  virtual void write(const study::Feature& feature) = 0;

  /// Closes the file. It is whole only if this returns.
  virtual void finish() = 0;
};

struct FeatureRequest {
  std::filesystem::path path;  ///< In a folder of its own.
  std::string shown_name;      ///< What messages call it.
  Schema schema;
  Frame frame;
  Control control{};
};

/// What the GDAL module offers; raster.hpp and vector.hpp describe each part.
struct Module {
  /// Raised with any change to this file or those two, so that a stale module is refused.
  static constexpr int kVersion = 5;
  static constexpr const char* kEntryPoint = "quintet_raster_module";

  int version = kVersion;
  void (*start)() = nullptr;
  std::unique_ptr<Reader> (*open)(const std::string&, const ReadOptions&, const Control&) = nullptr;
  decltype(&raster::unpack) unpack = nullptr;
  std::unique_ptr<Writer> (*create)(const WriteRequest&) = nullptr;
  void (*limit_block_cache)(std::uint64_t) = nullptr;

  decltype(&raster::read_vector) read_vector = nullptr;
  decltype(&raster::rasterize) rasterize = nullptr;
  study::Geometry (*trace)(const study::Footprint&, const Control&) = nullptr;
  bool (*writes_features)(const std::filesystem::path&) = nullptr;
  std::unique_ptr<FeatureWriter> (*create_features)(const FeatureRequest&) = nullptr;
};

/// Loads the module on first use, from ../lib/quintet beside the running program.
/// Throws: IoError, saying what is missing.
const Module& gdal_module();

}  // namespace quintet::raster
