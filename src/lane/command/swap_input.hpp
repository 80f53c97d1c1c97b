#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/command/input_file.hpp"
#include "common/command/operands.hpp"
#include "lane/text/lanes.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

/// A lane whose letters are read only as they are needed.
struct SwapOperand {
  notation::LanePieces pieces;
  Origin origin{};
  std::shared_ptr<const InputFile> own_file{};  ///< Null unless a file holds this lane alone.
};

enum class SwapPasses : bool { one, many };

/// START and END, whichever way they came. With many passes, each copy of `pieces` reads from the
/// beginning; a pipe is then kept as it arrives, past a few megabytes in a nameless temporary file.
/// Throws: InputError and IoError, as do the pieces.
std::array<SwapOperand, 2> open_swap_operands(const Operands& operands, SwapPasses passes,
                                              const Control& control);

/// The lanes of `fields` in the file at `path`.
std::vector<notation::LanePieces> open_swap_file(const std::string& path,
                                                 std::span<const notation::Field> fields,
                                                 SwapPasses passes, const Control& control);

}  // namespace quintet::cli
