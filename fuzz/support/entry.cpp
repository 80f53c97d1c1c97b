#include <cstddef>
#include <cstdint>

#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  quintet::fuzz::attempt([&] { quintet::fuzz::try_input(std::string(data, data + size)); });
  return 0;
}
