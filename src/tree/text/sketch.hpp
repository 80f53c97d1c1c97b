#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "quintet/tree.hpp"

namespace quintet::notation {

struct SketchNode {
  enum class Kind {
    kKey,
    kSubtree,  ///< A whole subtree off the split's path, folded.
    kStretch,  ///< The middle of a long path, with all that hangs on it.
  };

  std::string label;
  Kind kind = Kind::kKey;
  bool is_high = false;   ///< Its keys, or for a stretch its last key, are above the target.
  bool relinked = false;  ///< The link from its parent is one that the split cuts or makes.
  bool on_path = false;   ///< A search for the target passes it.
  std::size_t depth = 0;
  std::size_t parent = 0;  ///< An index into the sketch. The root's is its own.
};

/// A tree made small enough to draw.
struct Sketch {
  std::vector<SketchNode> nodes;  ///< From left to right.
  std::size_t keys = 0;           ///< In the tree that it stands for.
  std::size_t levels = 0;         ///< In the sketch.
};

/// What the explanation and the picture both draw.
struct SplitSketch {
  Sketch before;
  Sketch low;
  Sketch high;
  std::size_t path_length = 0;
  bool shortened = false;
};

/// How much of a tree a sketch may hold.
struct SketchDetail {
  std::size_t keys = 50;  ///< As many as the contest allows.
  std::size_t levels = 20;
  std::size_t path_end = 4;  ///< The nodes kept at each end of a path with more levels than that.
};

/// Small trees are kept whole. Of larger ones there remain the two ends of the split's path.
/// Cost: O(nodes).
SplitSketch sketch_split(const tree::Tree& tree, tree::Key target, const tree::Split& split,
                         SketchDetail detail = {});

}  // namespace quintet::notation
