#pragma once

// Verifies the areas and volumes in a result of flood or fill.

#include <vector>

#include "terrain/command/saved_grid.hpp"

namespace quintet::cli {

/// The decimal that was given, which a double only comes near. Throws: check::Fault.
long double claimed_level(const Claim& value);

/// Checks `table`, and the files that hold it. `levels` are the plain flood's, and `sea` lists the
/// cells that are no land. Throws: check::Fault, IoError.
void verify_stages(const SavedGrid& saved, const Claim& result,
                   const std::vector<long double>& levels, const std::vector<std::size_t>& sea,
                   check::Verdict& verdict);

/// Checks a fill's `cells`, `area` and `volume`. Throws: check::Fault.
void verify_filled_water(const SavedGrid& saved, const Claim& result,
                         const std::vector<long double>& levels, check::Verdict& verdict);

}  // namespace quintet::cli
