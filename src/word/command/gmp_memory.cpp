#include <gmp.h>
#include <unistd.h>

#include <cstdlib>
#include <tuple>

#include "common/core/descriptor.hpp"
#include "word/command/commands.hpp"

namespace quintet::cli {
namespace {

/// This cannot throw: GMP may have freed a number's old block already, and would free it again.
void* gmp_block_or_exit(void* block) {
  if (block != nullptr) return block;
  std::ignore = write_all(STDERR_FILENO, "error: out of memory\n");
  std::_Exit(static_cast<int>(Exit::limit_reached));
}

void* gmp_allocate(std::size_t bytes) { return gmp_block_or_exit(std::malloc(bytes)); }

void* gmp_reallocate(void* block, std::size_t /*old_bytes*/, std::size_t bytes) {
  return gmp_block_or_exit(std::realloc(block, bytes));
}

}  // namespace

void guard_gmp_memory() { mp_set_memory_functions(gmp_allocate, gmp_reallocate, nullptr); }

}  // namespace quintet::cli
