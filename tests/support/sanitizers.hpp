#pragma once

namespace quintet::test {

/// Sanitized code is about ten times slower, and needs a vast address space.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

}  // namespace quintet::test
