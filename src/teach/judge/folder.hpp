#pragma once

// A folder of solutions, such as a class hands in.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/command/json.hpp"
#include "teach/judge/judgement.hpp"

namespace quintet::cli::judge {

struct JudgedFile {
  std::string name;                      ///< From the folder.
  std::optional<Judgement> judgement{};  ///< Nothing if it could not be judged.

  [[nodiscard]] bool is_accepted() const { return judgement && !judgement->rejection; }
};

/// Judges each source file in and below `folder`, several at once, and returns them by name.
/// Other files, and those that cannot be judged, get a warning.
/// Throws: InputError if there is no source file. IoError if it cannot be listed. Cancelled.
std::vector<JudgedFile> judge_folder(const std::string& folder, const check::Problem& problem,
                                     const Settings& settings, const Control& control);

/// A row for each file, as CSV.
std::string folder_table(std::span<const JudgedFile> files, const check::Problem& problem);

/// The same rows, as a list of objects.
Json folder_json(std::span<const JudgedFile> files, const check::Problem& problem);

}  // namespace quintet::cli::judge
