#include "lane/command/swap_input.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

/// A file or a pipe, read by offset. A pipe is read in order, and again only with many passes.
class SwapFile {
 public:
  SwapFile(const std::string& path, SwapPasses passes) : file_(path), passes_(passes) {}

  [[nodiscard]] const InputFile& file() const { return file_; }

  std::size_t fill(std::uint64_t offset, std::span<char> buffer) {
    std::size_t done = 0;
    while (done < buffer.size()) {
      const std::size_t count = read_some(offset + done, buffer.subspan(done));
      if (count == 0) break;
      done += count;
    }
    return done;
  }

 private:
  static constexpr std::size_t kMostInMemory = std::size_t{4} << 20;

  std::size_t read_some(std::uint64_t offset, std::span<char> buffer) {
    if (file_.size()) return file_.read_at(offset, buffer);
    if (offset < kept_.size()) return kept_.copy(buffer.data(), buffer.size(), offset);
    if (offset < arrived_) {
      const ssize_t count = pread(overflow_.get(), buffer.data(), buffer.size(),
                                  static_cast<off_t>(offset - kept_.size()));
      if (count < 0) fail_to_keep();
      return count;
    }
    const std::size_t count = ended_ ? 0 : file_.read(buffer);
    ended_ = count == 0;
    arrived_ += count;
    if (passes_ == SwapPasses::many) keep({buffer.data(), count});
    return count;
  }

  void keep(std::string_view bytes) {
    if (arrived_ <= kMostInMemory) {
      kept_ += bytes;
      return;
    }
    if (!overflow_) {
      std::string path = temporary_folder() + "/quintet-XXXXXX";
      overflow_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
      if (!overflow_) fail_to_keep();
      unlink(path.c_str());
    }
    if (!write_all(overflow_.get(), bytes)) fail_to_keep();
  }

  static std::string temporary_folder() {
    const char* folder = std::getenv("TMPDIR");
    return folder == nullptr || *folder == '\0' ? "/tmp" : folder;
  }

  [[noreturn]] void fail_to_keep() const {
    const std::string cause = std::generic_category().message(errno);
    throw IoError(fmt::format(
        "{} must be read twice, but cannot be kept in {}: {}; set TMPDIR, or give it as a file",
        file_.name(), notation::quote(temporary_folder()), cause));
  }

  InputFile file_;
  SwapPasses passes_;
  std::uint64_t arrived_ = 0;
  bool ended_ = false;
  std::string kept_;
  Descriptor overflow_;
};

std::shared_ptr<SwapFile> open_for(const std::string& path, std::span<const notation::Field> fields,
                                   SwapPasses passes) {
  return std::make_shared<SwapFile>(path, fields.size() > 1 ? SwapPasses::many : passes);
}

std::vector<notation::LanePieces> lanes_in(const std::shared_ptr<SwapFile>& source,
                                           std::span<const notation::Field> fields,
                                           const Control& control) {
  const auto read_at = [source, &control](std::uint64_t offset, std::span<char> buffer) {
    if (offset > 0) control.report({"reading", offset, source->file().size().value_or(0)});
    return source->fill(offset, buffer);
  };
  return notation::stream_lanes({source->file().name(), read_at}, fields);
}

/// Reads the lanes of `fields` from one operand into `lanes`.
void open_swap_operand(const std::string& word, std::span<const notation::Field> fields,
                       std::span<SwapOperand> lanes, SwapPasses passes, const Control& control) {
  const bool combined = fields.size() > 1;
  const auto read = [&](const notation::Text& text) {
    const std::vector<notation::Text> values = notation::split_fields(text, fields);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      lanes[i].pieces = notation::pieces_of(notation::read_lane(values[i]));
    }
  };
  if (read_if_instance(word, combined ? "START END" : fields[0].label, read)) return;
  const std::shared_ptr<SwapFile> source = open_for(word, fields, passes);
  auto pieces = lanes_in(source, fields, control);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    lanes[i] = {std::move(pieces[i]), {word, combined}};
  }
  if (!combined) lanes[0].own_file = {source, &source->file()};
}

}  // namespace

std::vector<notation::LanePieces> open_swap_file(const std::string& path,
                                                 std::span<const notation::Field> fields,
                                                 SwapPasses passes, const Control& control) {
  return lanes_in(open_for(path, fields, passes), fields, control);
}

std::array<SwapOperand, 2> open_swap_operands(const Operands& operands, SwapPasses passes,
                                              const Control& control) {
  const std::span<const notation::Field> fields = notation::kLaneFields;
  const std::vector<std::string>& words = operands.words;
  std::array<SwapOperand, 2> lanes;
  if (words.size() == 1) {
    open_swap_operand(words[0], fields, lanes, passes, control);
  } else if (words.size() == 2 && std::ranges::count(words, "-") < 2) {
    for (std::size_t i = 0; i < 2; ++i) {
      open_swap_operand(words[i], fields.subspan(i, 1), std::span(lanes).subspan(i, 1), passes,
                        control);
    }
  } else {
    // No file is read in these forms: a line of a batch, or an input pasted as many words.
    const auto reader = [&](std::size_t i) -> FieldReader {
      return {fields[i], [&lanes, i](const notation::Text& text) {
                lanes[i].pieces = notation::pieces_of(notation::read_lane(text));
              }};
    };
    read_operands(operands, {reader(0), reader(1)});
  }
  return lanes;
}

}  // namespace quintet::cli
