#pragma once

// The rows of the tables of streams and watersheds.

#include <cstdint>
#include <span>
#include <vector>

#include "terrain/study/drainage.hpp"
#include "terrain/study/features.hpp"

namespace quintet::study {

/// `id`, `downstream`, `order`, `length` and `area`.
std::vector<Column> stream_columns();

/// A row under those columns, with a line through the centres of the link's cells.
Feature stream_feature(const StreamLink& link);

/// `id`, and the `cells` and `area` that have that label.
std::vector<Column> watershed_columns();

/// Measures each watershed from labels that come a window at a time, in any order.
class WatershedTally {
 public:
  /// `ground` must outlive this.
  explicit WatershedTally(const GroundSizes& ground);

  void add(const terrain::Window& window, std::span<const std::uint32_t> labels);

  /// The row of a label, with no shape.
  [[nodiscard]] Feature feature(std::uint32_t label) const;

 private:
  /// Areas are added as whole numbers of tiny units, so that no order of windows changes a digit.
  __extension__ using Units = unsigned __int128;

  struct Size {
    Units units = 0;
    std::uint64_t cells = 0;
  };

  const GroundSizes& ground_;
  int unit_exponent_;
  std::vector<Size> sizes_;
};

}  // namespace quintet::study
