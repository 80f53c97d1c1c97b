#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/terrain/reference.hpp"
#include "quintet/terrain/drain.hpp"

namespace quintet::bench {

/// A named grid of heights.
struct Ground {
  Ground(std::string title, const check::Terrain<float>& terrain);
  Ground(std::string title, terrain::Shape size, const terrain::Encoding& meaning);

  [[nodiscard]] terrain::GridView view() const { return {bytes.data(), shape, encoding}; }
  [[nodiscard]] std::string per_cell(double seconds) const;

  /// Finds directions and counts, into memory that was never touched, as a user's arrays are.
  void drain(unsigned threads) const;

  std::string name;
  terrain::Shape shape;
  terrain::Encoding encoding;
  std::vector<std::byte> bytes;
};

/// A raster under $QUINTET_TEST_DATA/terrain. If it is not there, this says so and gives nothing.
std::optional<Ground> real_ground(const std::string& name);

}  // namespace quintet::bench
