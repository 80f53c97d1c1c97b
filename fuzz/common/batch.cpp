// The lines of a batch, and the cells that its header picks.

#include <utility>

#include "common/command/input_file.hpp"
#include "common/text/batch_rows.hpp"
#include "support/memory_file.hpp"
#include "support/target.hpp"
#include "tree/text/level_order.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  const MemoryFile file(bytes);
  cli::LineReader reader(file.path());
  BatchRows rows(kSplitFields, ignore_warning);
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    for (const auto& line : lines) rows.add(line.bytes, line.number);
  }
  rows.finish();
  std::size_t previous = 0;
  for (const BatchEntry& entry : rows.take()) {
    require(std::exchange(previous, entry.line) < entry.line);
    if (const auto* const row = std::get_if<BatchRow>(&entry.row)) {
      require(row->cells.empty() || row->cells.size() == kSplitFields.size());
      require(!row->text.place_of(row->text.view()).empty());
    }
  }
}
