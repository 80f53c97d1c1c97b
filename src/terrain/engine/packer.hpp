#pragma once

// Plain values as the bytes of a `Summary` or a `Border`, with a checksum at the end.

#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "common/core/checksum.hpp"
#include "quintet/error.hpp"

namespace quintet::terrain {

inline std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  Checksum checksum;
  checksum.add(bytes.data(), bytes.size());
  return checksum.value();
}

class Packer {
 public:
  template <class... Values>
  void put(const Values&... values) {
    std::size_t end = bytes_.size();
    bytes_.resize(end + (sizeof(Values) + ...));
    ((std::memcpy(&bytes_[end], &values, sizeof values), end += sizeof values), ...);
  }

  template <class Value>
  void put_list(const std::vector<Value>& values) {
    put(std::uint64_t{values.size()});
    const auto bytes = std::as_bytes(std::span(values));
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }

  std::vector<std::byte> seal() {
    put(checksum_of(bytes_));
    return std::move(bytes_);
  }

 private:
  std::vector<std::byte> bytes_;
};

class Unpacker {
 public:
  Unpacker(std::span<const std::byte> bytes, std::uint64_t format) : bytes_(bytes) {
    std::uint64_t checksum = 0;
    require(bytes.size() >= sizeof checksum);
    bytes_ = bytes.first(bytes.size() - sizeof checksum);
    std::memcpy(&checksum, &bytes[bytes_.size()], sizeof checksum);
    require(checksum == checksum_of(bytes_) && take<std::uint64_t>() == format);
  }

  template <class Value>
  Value take() {
    Value value{};
    require(bytes_.size() >= sizeof value);
    std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof value);
    bytes_ = bytes_.subspan(sizeof value);
    return value;
  }

  template <class Value>
  std::vector<Value> take_list() {
    const auto count = take<std::uint64_t>();
    require(count <= bytes_.size() / sizeof(Value));
    std::vector<Value> values(count);
    for (Value& value : values) value = take<Value>();
    return values;
  }

  [[nodiscard]] bool done() const { return bytes_.empty(); }

  static void require(bool sound) {
    if (!sound) throw InputError("a summary or border is damaged, or from another version");
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace quintet::terrain
