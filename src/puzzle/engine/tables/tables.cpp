#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <system_error>

#include "puzzle/engine/position.hpp"
#include "puzzle/engine/tables/catalogues.hpp"
#include "puzzle/engine/tables/table_cache.hpp"
#include "puzzle/engine/tables/table_store.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {
namespace {

std::filesystem::path path_from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder,
                                                  std::error_code& error) {
  std::vector<std::filesystem::path> paths;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

/// A writer that was killed leaves its hidden folder behind, with part of a table in it.
void remove_partial_tables(const std::filesystem::path& cache_folder) {
  std::error_code ignored;
  for (const auto& folder : folder_entries(cache_folder, ignored)) {
    if (!folder.filename().string().starts_with(".quintet-partial-")) continue;
    for (const auto& file : folder_entries(folder, ignored)) {
      if (file.extension() != kTableExtension) continue;
      std::filesystem::remove(file, ignored);
      std::filesystem::remove(folder, ignored);
    }
  }
}

}  // namespace

std::filesystem::path default_cache_folder() {
  if (auto own = path_from_environment("QUINTET_CACHE_DIR"); !own.empty()) return own;
  if (auto xdg = path_from_environment("XDG_CACHE_HOME"); !xdg.empty()) return xdg / "quintet";
  if (auto home = path_from_environment("HOME"); !home.empty()) return home / ".cache/quintet";
  return {};
}

std::vector<TableFile> list_tables(const std::filesystem::path& cache_folder) {
  std::error_code error;
  std::vector<TableFile> tables;
  for (const auto& path : folder_entries(cache_folder, error)) {
    if (const auto table = describe_table(path)) tables.push_back(*table);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw IoError(fmt::format("cannot list '{}': {}", cache_folder.string(), error.message()));
  }
  return tables;
}

std::vector<TableFile> build_tables(const Board& goal, const Options& options,
                                    const Control& control) {
  if (goal.cells() > kMaxTableCells) {
    throw InputError(fmt::format(
        "a {}x{} board has no tables: they exist for up to {} cells, and larger boards are "
        "searched without",
        goal.rows(), goal.columns(), kMaxTableCells));
  }
  if (options.cache_folder.empty()) {
    throw IoError("there is no folder to keep tables in; set QUINTET_CACHE_DIR");
  }
  const Position position(goal, goal);
  TableStore store(options, TableStore::IfUnwritable::fail);
  std::vector<TableFile> files;
  std::vector<Tier> tiers = tiers_for(position.shape, position.blank_home);
  std::ranges::move(catalogues_for(position.shape, position.blank_home), std::back_inserter(tiers));
  for (const Tier& tier : tiers) {
    if (const double bytes = store.cost_of(tier).bytes; bytes > store.room()) {
      control.warn(fmt::format("leaving out larger tables, which need {:.0f} MB of memory",
                               bytes / 1e6 + 0.5));
      break;
    }
    std::vector<std::shared_ptr<const PatternTable>> held;  // So that they share their indexes.
    for (const Pattern& pattern : tier.patterns()) {
      held.push_back(store.get(pattern, control));
      const auto file = describe_table(table_path(options.cache_folder, pattern));
      if (file && std::ranges::count(files, file->path, &TableFile::path) == 0) {
        files.push_back(*file);
      }
    }
  }
  return files;
}

std::vector<TableFile> clear_tables(const std::filesystem::path& cache_folder) {
  std::vector<TableFile> tables = list_tables(cache_folder);
  for (const TableFile& table : tables) {
    std::error_code error;
    std::filesystem::remove(table.path, error);
    if (error) {
      throw IoError(fmt::format("cannot remove '{}': {}", table.path.string(), error.message()));
    }
  }
  remove_partial_tables(cache_folder);
  return tables;
}

}  // namespace quintet::puzzle
