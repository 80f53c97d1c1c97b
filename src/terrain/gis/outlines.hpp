#pragma once

#include <cstdint>
#include <memory>

#include "terrain/gis/raster.hpp"
#include "terrain/study/footprint.hpp"

namespace quintet::raster {

/// Traces polygons around labelled cells that arrive a window at a time. What does not fit in
/// `memory` waits in a temporary file, but each polygon that is asked for is held whole.
class Outlines {
 public:
  Outlines(std::uint64_t memory, Control control);
  ~Outlines();

  /// Takes the labels of a window, whose rows are `stride` apart. Labels count from 1 with few
  /// gaps, and 0 is none. Windows may come in any order and from any thread, each cell once.
  /// Throws: IoError.
  void add(const Window& window, const std::uint32_t* labels, std::size_t stride);

  /// The cells with this label, as valid polygons. Ask for labels in rising order, once all
  /// windows are in. Throws: IoError.
  study::Geometry of(std::uint32_t label);

  /// The same for the cells with any label from 1 to `last`, such as all that a level floods.
  study::Geometry up_to(std::uint32_t last);

 private:
  class Store;
  std::unique_ptr<Store> store_;
  Control control_;
};

}  // namespace quintet::raster
