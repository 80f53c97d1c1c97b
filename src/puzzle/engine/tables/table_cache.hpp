#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "puzzle/engine/tables/pattern.hpp"
#include "puzzle/engine/tables/tile_order.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

inline constexpr std::string_view kTableExtension = ".quintet-table";

std::filesystem::path table_path(const std::filesystem::path& folder, const Pattern& pattern);

/// What a file's name and header say, without reading the rest. Nothing if it is not there, or is
/// not named as a table is.
std::optional<TableFile> describe_table(const std::filesystem::path& path);

enum class TableRead { sound, absent, unsound };

/// Fills `words` from the cache. Unless the result is `sound` they may hold anything.
/// Throws: Cancelled.
TableRead read_table(const std::filesystem::path& folder, const Pattern& pattern,
                     std::span<Word> words, const Control& control);

/// The file appears whole or not at all, so that several processes may write it at once.
/// Throws: IoError, InputError if something that is no file has its name, Cancelled.
void write_table(const std::filesystem::path& folder, const Pattern& pattern,
                 std::span<const Word> words, const Control& control);

}  // namespace quintet::puzzle
