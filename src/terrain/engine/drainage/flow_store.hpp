#pragma once

#include <cstdint>
#include <vector>

#include "common/core/descriptor.hpp"
#include "terrain/engine/drainage/parts.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// A byte for each cell of a grid, in memory or in a temporary file. The many passes over flow
/// directions then need not read and fill the heights again.
class FlowStore {
 public:
  /// Directions in the caller's memory, which are only read. Throws: InputError if they do not fit.
  explicit FlowStore(const FlowView& flow, const Control& control = {});

  /// Room for directions: `bytes`, or else a file under TMPDIR that has no name and so is never
  /// left behind. Passes go through it in windows of the given shape. Throws: IoError if the file
  /// cannot be made, or the disk has no room for it.
  FlowStore(Shape whole, Shape window, std::uint8_t* bytes);

  [[nodiscard]] Shape whole() const { return whole_; }
  [[nodiscard]] const std::vector<Window>& windows() const { return windows_; }

  /// Returns any window, with a halo. It holds until the next call. Throws: IoError.
  FlowPart read(const Window& window);

  /// Stores a window with no halo. Throws: IoError.
  void copy(const Window& window, std::uint8_t* codes) const;

  /// Replaces a window. Throws: IoError.
  void write(const Window& window, const std::uint8_t* codes);

  enum class OldBytes { dropped, kept };

  /// Lets `change` rewrite a window. Throws: IoError.
  void edit(const Window& window, OldBytes old,
            const std::function<void(Plane<std::uint8_t>)>& change);

 private:
  enum class Transfer { load, save };
  void transfer(Transfer way, const Window& window, std::uint8_t* bytes) const;

  Shape whole_;
  std::vector<Window> windows_;
  std::uint8_t* writable_ = nullptr;
  const std::uint8_t* readable_ = nullptr;
  Descriptor file_;
  Scratch<std::uint8_t> buffer_;
};

}  // namespace quintet::terrain
