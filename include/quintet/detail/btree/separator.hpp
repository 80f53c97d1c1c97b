#pragma once

// What an inner node keeps of a child's first key. None of the three kinds owns anything, so making
// or moving one cannot throw, and keys need not be copyable.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace quintet::detail::btree {

template <class T>
concept BitwiseMovable =
    std::is_trivially_move_constructible_v<T> && std::is_trivially_destructible_v<T>;

template <class Key>
concept PlainKey =
    sizeof(Key) <= 16 && BitwiseMovable<Key> && std::is_trivially_copy_constructible_v<Key>;

template <class Key>
struct KeyCopy {
  explicit KeyCopy(const Key& original) noexcept : copy(original) {}
  [[nodiscard]] const Key& key() const noexcept { return copy; }

  Key copy;
};

/// Points at the key where it lies.
template <class Key>
struct KeyPointer {
  explicit KeyPointer(const Key& original) noexcept : pointer(std::addressof(original)) {}
  [[nodiscard]] const Key& key() const noexcept { return *pointer; }

  const Key* pointer;
};

template <class T>
inline constexpr bool kIsString = false;
template <class Allocator>
inline constexpr bool kIsString<std::basic_string<char, std::char_traits<char>, Allocator>> = true;

/// A type that `<` compares with a string byte by byte.
template <class T>
concept ByteText = kIsString<T> || std::same_as<T, std::string_view> ||
                   std::same_as<std::decay_t<const T>, const char*>;

/// The first 16 bytes of a text, padded with zeros. A smaller head means a smaller text.
class TextHead {
 public:
  explicit TextHead(std::string_view text) noexcept {
    unsigned char bytes[16] = {};
    std::copy_n(text.begin(), std::min(text.size(), sizeof bytes), bytes);
    high_ = big_endian(bytes);
    low_ = big_endian(bytes + 8);
  }

  bool operator==(const TextHead&) const = default;
  bool operator<(const TextHead& other) const noexcept {
    return (int{high_ < other.high_} | (int{high_ == other.high_} & int{low_ < other.low_})) != 0;
  }

 private:
  static std::uint64_t big_endian(const unsigned char* bytes) noexcept {
    std::uint64_t word = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) word = word << 8 | bytes[i];
    return word;
  }

  std::uint64_t high_;
  std::uint64_t low_;
};

/// A string's head settles most comparisons without the two cache misses of reaching its text.
template <class Key>
struct KeyPointerWithHead : KeyPointer<Key> {
  explicit KeyPointerWithHead(const Key& original) noexcept
      : KeyPointer<Key>(original), head(original) {}

  TextHead head;
};

template <class Key, class Compare>
concept OrderedByHead =
    kIsString<Key> && (std::same_as<Compare, std::less<Key>> || std::same_as<Compare, std::less<>>);

template <class Key, class Compare>
using SeparatorFor = std::conditional_t<
    PlainKey<Key>, KeyCopy<Key>,
    std::conditional_t<OrderedByHead<Key, Compare>, KeyPointerWithHead<Key>, KeyPointer<Key>>>;

}  // namespace quintet::detail::btree
