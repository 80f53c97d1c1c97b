#pragma once

// The first include of every *_simd.cpp file. It limits Highway to the sets in `Isa` and to its
// headers: its own dispatch needs the shared library, which takes milliseconds to load.

#define HWY_IS_DEBUG_BUILD 0
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3 | HWY_SCALAR | HWY_EMU128))

#include "common/core/isa.hpp"

namespace quintet {

/// The strongest kernel that was compiled and that `active_isa()` allows.
template <class Function>
Function* choose_kernel(Function* portable, decltype(portable) avx2, decltype(portable) avx512) {
  const Isa isa = active_isa();
  if (isa >= Isa::avx512 && avx512 != nullptr) return avx512;
  return isa >= Isa::avx2 && avx2 != nullptr ? avx2 : portable;
}

}  // namespace quintet

/// Chooses among `kernel`, as written in HWY_NAMESPACE, and its plain twin `portable`.
#define QUINTET_CHOOSE_KERNEL(kernel, portable) \
  ::quintet::choose_kernel(&(portable), HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel))
