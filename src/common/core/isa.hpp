#pragma once

#include <string_view>
#include <vector>

namespace quintet {

/// An instruction set that kernels are compiled for, weakest first.
enum class Isa { portable, neon, sse4, avx2, avx512 };

std::string_view name_of(Isa isa);

/// Every set that this processor runs, weakest first.
std::vector<Isa> supported_isas();

/// The strongest supported set, or the one that $QUINTET_KERNEL or a `ForcedIsa` names.
/// Throws: InputError if $QUINTET_KERNEL names no supported set.
Isa active_isa();

/// Makes `active_isa()` answer `isa`, on every thread, while it lives. For tests and benchmarks.
class ForcedIsa {
 public:
  explicit ForcedIsa(Isa isa);
  ~ForcedIsa();
  ForcedIsa(const ForcedIsa&) = delete;
  ForcedIsa& operator=(const ForcedIsa&) = delete;

 private:
  Isa previous_;
};

}  // namespace quintet
