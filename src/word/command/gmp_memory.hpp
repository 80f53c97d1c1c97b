#pragma once

namespace quintet::cli {

/// Makes the program end with exit code 3, and not abort, when GMP can get no memory.
void guard_gmp_memory();

}  // namespace quintet::cli
