#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// The key of a cell that water cannot enter. A 32- or 64-bit integer can have this key too.
template <class Key>
constexpr Key kWall = ~Key{0};

/// Maps a cell's bits to a *key*, an unsigned number that sorts as heights do, and back. The engine
/// sees only keys: of 32 bits for cells of up to 4 bytes, else of 64. -0.0 lies just below +0.0.
struct Codec {
  explicit Codec(const Encoding& encoding);

  /// `Bits` is the unsigned type of the cell's size, or a wider one.
  template <class Bits>
  [[nodiscard]] Bits key_of(Bits bits) const {
    return static_cast<Bits>(flip_negative(bits) ^ static_cast<Bits>(flip));
  }

  template <class Bits>
  [[nodiscard]] Bits bits_of(Bits key) const {
    return flip_negative(static_cast<Bits>(key ^ static_cast<Bits>(flip)));
  }

  template <class Bits>
  [[nodiscard]] bool has_data(Bits bits) const {
    const bool is_number = (bits & static_cast<Bits>(magnitude)) <= static_cast<Bits>(infinity);
    const bool is_plain = (bits & static_cast<Bits>(nodata_mask)) != static_cast<Bits>(nodata_bits);
    return static_cast<bool>(is_number & is_plain);
  }

  [[nodiscard]] Height height_of(std::uint64_t key) const;

  /// The least and the greatest key of heights equal to `height`. They differ only for a zero.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> keys_of(const Height& height) const;

  CellType type;
  std::size_t bytes;
  std::uint64_t sign;
  std::uint64_t magnitude = 0;  ///< Masks off a float's sign. It is 0 for integers.
  std::uint64_t infinity = 0;
  std::uint64_t flip = 0;
  std::uint64_t nodata_mask = 0;
  std::uint64_t nodata_bits = 1;  ///< Matches nothing while the mask is 0.
  std::optional<Height> missing;  ///< What stands for no data in output.

 private:
  /// The bits of a negative float grow as its value falls, so they are inverted.
  template <class Bits>
  [[nodiscard]] Bits flip_negative(Bits bits) const {
    const bool negative = (bits & static_cast<Bits>(sign)) != 0;
    return static_cast<Bits>(bits ^ (negative ? static_cast<Bits>(magnitude) : Bits{0}));
  }
};

}  // namespace quintet::terrain
