#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"

// Runs the real command.

namespace quintet::test {

using Words = std::vector<std::string>;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// The root of the checkout.
std::filesystem::path source_folder();

/// The path of the command, and then `arguments`.
Words quintet_with(const Words& arguments);

Finished run(const Words& arguments, const std::string& input = "", const Words& environment = {});

/// Runs a bash script, with pipefail on and `quintet` on its path.
Finished run_shell(const std::string& script);

/// Standard output without its last line end. The test fails unless the exit code is 0.
std::string answer(const Words& arguments, const std::string& input = "");

/// The result under --json. The test fails unless the exit code is 0.
nlohmann::json json_result(Words arguments, const std::string& input = "");

/// Standard error. The test fails unless the exit code is `exit` and standard output is empty.
std::string refusal(const Words& arguments, int exit = 2, const std::string& input = "");

/// What `quintet verify` makes of one result.
Finished verify(const nlohmann::json& result);

std::vector<std::string> lines_of(const std::string& text);

/// The lines of each block of a Markdown page that is fenced as `language`.
std::vector<Words> fenced_blocks(const std::filesystem::path& page, const std::string& language);

/// Standard output and error together, as a terminal shows them, of a script run in `folder`.
std::string terminal_output(const ScratchFolder& folder, const std::string& script);

}  // namespace quintet::test
