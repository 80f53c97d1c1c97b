#pragma once

namespace quintet::bench {

/// What the streamed functions take, against the memory that they are allowed.
void stream_section();

/// A fill and a swim of more than 2^32 cells, checked against levels that are known beforehand.
void huge_section();

}  // namespace quintet::bench
