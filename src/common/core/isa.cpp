#include "common/core/isa.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "quintet/error.hpp"

namespace quintet {
namespace {

Isa isa_from_environment() {
  const std::vector<Isa> supported = supported_isas();
  const char* wanted = std::getenv("QUINTET_KERNEL");
  if (wanted == nullptr || *wanted == '\0') return supported.back();
  std::string names;
  for (const Isa isa : supported) {
    if (name_of(isa) == wanted) return isa;
    names += fmt::format(" {}", name_of(isa));
  }
  throw InputError(
      fmt::format("QUINTET_KERNEL is '{}', but this processor runs only:{}", wanted, names));
}

std::atomic<Isa>& chosen_isa() {
  static std::atomic<Isa> isa = isa_from_environment();
  return isa;
}

}  // namespace

std::string_view name_of(Isa isa) {
  constexpr std::array kNames{"portable", "neon", "sse4", "avx2", "avx512"};
  return kNames[static_cast<std::size_t>(isa)];
}

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas{Isa::portable};
#if defined(__AARCH64EL__)
  isas.push_back(Isa::neon);
#elif defined(__x86_64__)
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt")) return isas;
  isas.push_back(Isa::sse4);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma")) {
    return isas;
  }
  isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    isas.push_back(Isa::avx512);
  }
#endif
  return isas;
}

Isa active_isa() { return chosen_isa().load(std::memory_order_relaxed); }

ForcedIsa::ForcedIsa(Isa isa) : previous_(chosen_isa().exchange(isa)) {}

ForcedIsa::~ForcedIsa() { chosen_isa().store(previous_); }

}  // namespace quintet
