#include "common/core/checksum.hpp"

#define XXH_INLINE_ALL
#ifdef __SANITIZE_ADDRESS__
#define XXH_NO_INLINE_HINTS 1  // At -Og, g++ fails to inline what xxHash insists on.
#endif
#include <xxhash.h>

namespace quintet {

struct Checksum::State {
  XXH3_state_t xxh3;
};

Checksum::Checksum() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->xxh3); }

Checksum::~Checksum() = default;

void Checksum::add(const void* bytes, std::size_t size) {
  XXH3_64bits_update(&state_->xxh3, bytes, size);
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(&state_->xxh3); }

}  // namespace quintet
