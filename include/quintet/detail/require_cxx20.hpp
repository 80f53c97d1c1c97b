#pragma once

// The headers that include this one skip their own text in an older dialect, so that this error is
// not buried under hundreds of others.
#ifndef __cpp_concepts
#error "Quintet needs C++20: compile with -std=c++20 or later"
#endif
