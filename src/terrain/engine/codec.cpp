#include "terrain/engine/codec.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

namespace quintet::terrain {
namespace {

template <class Number>
using BitsOf =
    std::conditional_t<sizeof(Number) <= 2,
                       std::conditional_t<sizeof(Number) == 1, std::uint8_t, std::uint16_t>,
                       std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>>;

std::uint64_t stored_bits(const Height& height) {
  return std::visit(
      [](auto number) -> std::uint64_t { return std::bit_cast<BitsOf<decltype(number)>>(number); },
      height);
}

}  // namespace

Codec::Codec(const Encoding& encoding)
    : type(encoding.type),
      bytes(size_of(type)),
      sign(std::uint64_t{1} << (8 * bytes - 1)),
      missing(encoding.nodata) {
  const std::uint64_t all = sign | (sign - 1);
  std::visit(
      [&]<class Number>(Number) {
        using Limits = std::numeric_limits<Number>;
        flip = (Limits::is_signed ? sign : 0) ^ (encoding.reversed ? all : 0);
        if constexpr (std::is_floating_point_v<Number>) {
          magnitude = sign - 1;
          infinity = stored_bits(Limits::infinity());
          if (!missing) missing = Limits::quiet_NaN();
        }
      },
      zero_of(type));
  if (encoding.nodata) {
    // A nodata value of zero stands for both zeros.
    nodata_mask = magnitude != 0 && *encoding.nodata == zero_of(type) ? magnitude : all;
    nodata_bits = stored_bits(*encoding.nodata) & nodata_mask;
  }
}

Height Codec::height_of(std::uint64_t key) const {
  return std::visit(
      [&]<class Number>(Number) -> Height {
        return std::bit_cast<Number>(static_cast<BitsOf<Number>>(bits_of(key)));
      },
      zero_of(type));
}

std::pair<std::uint64_t, std::uint64_t> Codec::keys_of(const Height& height) const {
  const std::uint64_t bits = stored_bits(height);
  const std::uint64_t twin = magnitude != 0 && height == zero_of(type) ? bits ^ sign : bits;
  return {std::min(key_of(bits), key_of(twin)), std::max(key_of(bits), key_of(twin))};
}

}  // namespace quintet::terrain
