#include "teach/judge/folder.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "common/command/failure.hpp"
#include "common/core/parallel.hpp"
#include "common/text/encoding.hpp"
#include "common/text/table.hpp"
#include "teach/judge/report.hpp"

namespace quintet::cli::judge {
namespace {

namespace fs = std::filesystem;

/// Adds the source files in and below `root / below`. Hidden ones are an editor's or a system's.
void find_solutions(const fs::path& root, const fs::path& below, std::vector<JudgedFile>& files,
                    const Control& control) {
  std::error_code error;
  for (fs::directory_iterator entry(root / below, error), end; entry != end;
       entry.increment(error)) {
    const fs::path name = below / entry->path().filename();
    if (name.filename().string().starts_with('.')) continue;
    std::error_code ignored;
    if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
      find_solutions(root, name, files, control);
    } else if (language_of(name) != nullptr) {
      files.push_back({name});
    } else {
      control.warn(fmt::format("{} is left out: it is no {} file", notation::quote(name.string()),
                               usual_extensions()));
    }
  }
  if (!error) return;
  const std::string message =
      fmt::format("cannot list {}: {}", notation::quote((root / below).string()), error.message());
  if (below.empty()) throw IoError(message);
  control.warn(message);
  files.push_back({below});
}

Judgement judge_file(const std::string& path, const check::Problem& problem,
                     const Settings& settings, const Control& control) {
  // Opening a named pipe would wait for ever.
  if (!fs::is_regular_file(path)) throw IoError("it is no regular file");
  return judge_source(read_source(path), problem, settings, control);
}

struct FolderRow {
  std::string_view verdict = "error";
  std::size_t groups_passed = 0;
  double seconds = 0;
  std::optional<Case> input{};
};

FolderRow row_of(const JudgedFile& file) {
  if (!file.judgement) return {};
  const Judgement& judgement = *file.judgement;
  FolderRow row{verdict_name(judgement), judgement.suites_passed, judgement.cost.seconds};
  if (judgement.rejection && !judgement.rejection->cases.empty()) {
    row.input = judgement.rejection->cases.back();
  }
  return row;
}

}  // namespace

std::vector<JudgedFile> judge_folder(const std::string& folder, const check::Problem& problem,
                                     const Settings& settings, const Control& control) {
  std::vector<JudgedFile> files;
  find_solutions(folder, "", files, control);
  if (files.empty()) {
    throw InputError(
        fmt::format("{} holds no {} file", notation::quote(folder), usual_extensions()));
  }
  std::ranges::sort(files, {}, &JudgedFile::name);

  std::atomic<std::size_t> done = 0;
  Control for_one_file = control;
  for_one_file.on_progress = [&](const Progress&) {
    control.report({"judging", done, files.size()});
  };
  const auto judge_one = [&](std::size_t index) {
    JudgedFile& file = files[index];
    try {
      file.judgement = judge_file(fs::path(folder) / file.name, problem, settings, for_one_file);
      // The table has no room for a note, such as that a newer compiler might accept the file.
      if (const auto& rejection = file.judgement->rejection;
          rejection && !rejection->advice.empty()) {
        control.warn(fmt::format("{}: {}", notation::quote(file.name), rejection->advice));
      }
    } catch (const std::exception&) {
      control.warn(fmt::format("{} was not judged: {}", notation::quote(file.name),
                               failure_of(std::current_exception()).message));
    }
    ++done;
  };
  with_threads(control, [&] {
    tbb::parallel_for(std::size_t{0}, files.size(), judge_one, tbb::simple_partitioner());
  });
  return files;
}

std::string folder_table(std::span<const JudgedFile> files, const check::Problem& problem) {
  std::string table = "file,verdict,groups_passed,groups,seconds,input\n";
  for (const JudgedFile& file : files) {
    const FolderRow row = row_of(file);
    table += fmt::format("{},{},{},{},{:.3f},{}\n", notation::csv_cell(file.name), row.verdict,
                         row.groups_passed, problem.suites.size(), row.seconds,
                         notation::csv_cell(row.input.value_or("")));
  }
  return table;
}

Json folder_json(std::span<const JudgedFile> files, const check::Problem& problem) {
  return Json::array_of(files, [&](const JudgedFile& file) {
    const FolderRow row = row_of(file);
    return Json::object({{"file", file.name},
                         {"verdict", row.verdict},
                         {"groups_passed", row.groups_passed},
                         {"groups", problem.suites.size()},
                         {"seconds", row.seconds},
                         {"input", row.input}});
  });
}

}  // namespace quintet::cli::judge
