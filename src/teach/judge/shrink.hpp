#pragma once

#include "teach/judge/examiner.hpp"

namespace quintet::cli::judge {

/// Makes `rejection` smaller for as long as the verdict stays the same: first the cases that must
/// come before the failing one, then, if none is left, that case. `shortcuts` are cases to try
/// first. `rejection` is valid after each step, so the examiner's tick may throw to end it early.
void shrink(Rejection& rejection, Examiner& examiner, const check::Problem& problem,
            const Cases& shortcuts);

}  // namespace quintet::cli::judge
