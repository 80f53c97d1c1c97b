#pragma once

// The first include of every *_simd.cpp file. It limits Highway to the sets in `Isa` and to its
// headers: its own dispatch needs the shared library, which takes milliseconds to load.

#define HWY_IS_DEBUG_BUILD 0
#define HWY_DISABLE_PCLMUL_AES

#include "common/core/isa.hpp"

#ifdef __AARCH64EL__
// Every such processor has NEON, which Highway's versions name differently. Lower bits are SVE's.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_NEON - 1)
#define QUINTET_KERNELS(kernel) &HWY_STATIC_DISPATCH(kernel), nullptr, nullptr
#else
#define HWY_DISABLED_TARGETS (~(HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_SCALAR | HWY_EMU128))
#define QUINTET_KERNELS(kernel) \
  HWY_CHOOSE_SSE4(kernel), HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel)
#endif

/// Whether Highway is now compiling for real vectors. Their width is 16, 32 or 64 bytes.
#define QUINTET_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

namespace quintet {

/// The strongest kernel that was compiled and that `active_isa()` allows. `narrow` is that of SSE4
/// or NEON.
template <class Function>
Function* choose_kernel(Function* portable, decltype(portable) narrow, decltype(portable) avx2,
                        decltype(portable) avx512) {
  const Isa isa = active_isa();
  if (isa >= Isa::avx512 && avx512 != nullptr) return avx512;
  if (isa >= Isa::avx2 && avx2 != nullptr) return avx2;
  return isa != Isa::portable && narrow != nullptr ? narrow : portable;
}

}  // namespace quintet

/// Chooses among `kernel`, as written in HWY_NAMESPACE, and its plain twin `portable`.
#define QUINTET_CHOOSE_KERNEL(kernel, portable) \
  ::quintet::choose_kernel(&(portable), QUINTET_KERNELS(kernel))
