// The lines of a batch, and the cells that its header picks.

#include <optional>
#include <utility>

#include "cli/frame/input_file.hpp"
#include "memory_file.hpp"
#include "notation/batch_header.hpp"
#include "notation/tree/level_order.hpp"
#include "target.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  const MemoryFile file(bytes);
  cli::LineReader reader(file.path());
  std::optional<BatchHeader> header;
  std::size_t previous = 0;
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    for (const auto& line : lines) {
      require(std::exchange(previous, line.number) < line.number);
      attempt([&] {
        const Text text(line.bytes);
        if (header) {
          require(header->values_in(text).size() == kSplitFields.size());
        } else {
          header = BatchHeader::read(text, kSplitFields);
        }
      });
    }
  }
}
