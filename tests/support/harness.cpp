#include "support/harness.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace quintet::test {

std::filesystem::path source_folder() { return QUINTET_SOURCE; }

Words quintet_with(const Words& arguments) {
  Words command{QUINTET_COMMAND};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Finished run(const Words& arguments, const std::string& input, const Words& environment) {
  return Process(quintet_with(arguments), input, environment).wait();
}

Finished run_shell(const std::string& script) {
  const std::string folder = std::filesystem::path(QUINTET_COMMAND).parent_path();
  return Process({"bash", "-o", "pipefail", "-c", "PATH=$0:$PATH\n" + script, folder}).wait();
}

std::string answer(const Words& arguments, const std::string& input) {
  Finished finished = run(arguments, input);
  EXPECT_EQ(finished.exit, 0) << ::testing::PrintToString(arguments) << '\n' << finished.err;
  if (finished.out.ends_with('\n')) finished.out.pop_back();
  return finished.out;
}

nlohmann::json json_result(Words arguments, const std::string& input) {
  arguments.insert(arguments.begin() + 1, "--json");
  return nlohmann::json::parse(answer(arguments, input));
}

std::string refusal(const Words& arguments, int exit, const std::string& input) {
  const Finished finished = run(arguments, input);
  EXPECT_EQ(finished.exit, exit) << ::testing::PrintToString(arguments) << '\n' << finished.err;
  EXPECT_EQ(finished.out, "");
  return finished.err;
}

Finished verify(const nlohmann::json& result) { return run({"verify", "-"}, result.dump()); }

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<Words> fenced_blocks(const std::filesystem::path& page, const std::string& language) {
  std::vector<Words> blocks;
  const Words lines = lines_of(read_file(page));
  for (auto open = lines.begin();
       (open = std::find(open, lines.end(), "```" + language)) != lines.end();) {
    const auto close = std::find(open, lines.end(), "```");
    blocks.emplace_back(open + 1, close);
    open = close;
  }
  return blocks;
}

std::string terminal_output(const ScratchFolder& folder, const std::string& script) {
  return run_shell("cd '" + folder.path().string() + "' && exec 2>&1\n" + script).out;
}

}  // namespace quintet::test
