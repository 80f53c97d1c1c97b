#include "puzzle/engine/tables/table_cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "common/core/checksum.hpp"
#include "common/core/descriptor.hpp"
#include "common/core/staged_file.hpp"

namespace quintet::puzzle {
namespace {

/// Raise this whenever the meaning or the place of any bit of a table changes.
constexpr std::uint32_t kTableVersion = 2;

/// Small enough to be still in the processor's cache when it is summed.
constexpr std::size_t kReadWords = std::size_t{1} << 16;
constexpr std::size_t kWriteWords = std::size_t{1} << 21;

/// In the machine's byte order: on another, the version does not match.
struct TableHeader {
  std::array<char, 12> magic = {'q', 'u', 'i', 'n', 't', 'e', 't', ' ', 'p', 'd', 'b', '\n'};
  std::uint32_t version = kTableVersion;
  Pattern pattern{};
  std::uint64_t words = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(TableHeader) == 48);

bool read_all(const Descriptor& file, void* into, std::size_t size) {
  for (auto* next = static_cast<char*>(into); size > 0;) {
    const ssize_t count = read(file.get(), next, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    next += count;
    size -= count;
  }
  return true;
}

/// Without O_NONBLOCK, a pipe under a table's name would hang the solver.
Descriptor open_table(const std::filesystem::path& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

/// The header, if it is this version's, for `pattern`, and agrees with the file's length.
std::optional<TableHeader> read_header(const Descriptor& file, const Pattern& pattern) {
  TableHeader header;
  struct stat status{};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
      !read_all(file, &header, sizeof header)) {
    return std::nullopt;
  }
  const bool fits = header.magic == TableHeader().magic && header.version == kTableVersion &&
                    header.pattern == pattern &&
                    header.words * sizeof(Word) == status.st_size - sizeof header;
  return fits ? std::optional(header) : std::nullopt;
}

std::optional<Pattern> pattern_named(const std::filesystem::path& name) {
  Pattern pattern;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the name is made again below.
  const int fields = std::sscanf(name.c_str(), "%2dx%2d-%*1d-%7x-%7x", &pattern.shape.columns,
                                 &pattern.shape.rows, &pattern.homes, &pattern.blank_region);
  if (fields != 4 || table_path({}, pattern) != name) return std::nullopt;
  return pattern;
}

}  // namespace

std::filesystem::path table_path(const std::filesystem::path& folder, const Pattern& pattern) {
  return folder / fmt::format("{}x{}-{}-{:x}-{:x}{}", pattern.shape.columns, pattern.shape.rows,
                              pattern.tiles(), pattern.homes, pattern.blank_region,
                              kTableExtension);
}

std::optional<TableFile> describe_table(const std::filesystem::path& path) {
  const std::optional<Pattern> pattern = pattern_named(path.filename());
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (!pattern || error) return std::nullopt;
  return TableFile{.path = path,
                   .rows = pattern->shape.columns,
                   .columns = pattern->shape.rows,
                   .tiles = pattern->tiles(),
                   .bytes = bytes,
                   .usable = read_header(open_table(path), *pattern).has_value()};
}

TableRead read_table(const std::filesystem::path& folder, const Pattern& pattern,
                     std::span<Word> words, const Control& control) {
  const Descriptor file = open_table(table_path(folder, pattern));
  if (!file) return TableRead::absent;
  const std::optional<TableHeader> header = read_header(file, pattern);
  if (!header || header->words != words.size()) return TableRead::unsound;
  Checksum checksum;
  for (std::size_t done = 0; done < words.size(); done += kReadWords) {
    control.throw_if_cancelled();
    const std::span<Word> piece = words.subspan(done, std::min(kReadWords, words.size() - done));
    if (!read_all(file, piece.data(), piece.size_bytes())) return TableRead::unsound;
    checksum.add(piece.data(), piece.size_bytes());
  }
  return checksum.value() == header->checksum ? TableRead::sound : TableRead::unsound;
}

void write_table(const std::filesystem::path& folder, const Pattern& pattern,
                 std::span<const Word> words, const Control& control) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw IoError(fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()));
  }
  StagedFile file(table_path(folder, pattern), Overwrite::yes);
  Checksum checksum;
  checksum.add(words.data(), words.size_bytes());
  const TableHeader header{.pattern = pattern, .words = words.size(), .checksum = checksum.value()};
  file.append({reinterpret_cast<const char*>(&header), sizeof header});
  // Flushing piece by piece leaves no long wait at the end, which a time limit could not cut short.
  const Descriptor flusher(open(file.path().c_str(), O_RDONLY | O_CLOEXEC));
  for (std::size_t done = 0; done < words.size(); done += kWriteWords) {
    if (done > 0) fdatasync(flusher.get());
    control.throw_if_cancelled();
    const auto piece = words.subspan(done, std::min(kWriteWords, words.size() - done));
    file.append({reinterpret_cast<const char*>(piece.data()), piece.size_bytes()});
  }
  file.commit();
}

}  // namespace quintet::puzzle
