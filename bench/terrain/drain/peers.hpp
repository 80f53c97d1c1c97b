#pragma once

// Both sections need QUINTET_PEERS_PYTHON to name a Python that has the peers.

namespace quintet::bench {

/// Times TopoToolbox and pyflwdir beside Quintet.
void drain_peers_section();

/// Has pyflwdir and pysheds accumulate Quintet's directions, and compares the counts.
void drain_agreement_section();

}  // namespace quintet::bench
