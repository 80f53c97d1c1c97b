#include "support/process.hpp"

#include "support/report.hpp"

namespace quintet::bench {

std::string command_path() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "bin/quintet";
}

std::filesystem::path scratch_path(const std::string& name) {
  return std::filesystem::canonical("/proc/self/exe").parent_path() / name;
}

ProcessCost run_process(const std::vector<std::string>& arguments) {
  ProcessCost cost = test::Process(arguments, test::Process::DiscardOutput{}).wait();
  require(cost.exit == 0, arguments[0] + " runs and succeeds");
  return cost;
}

}  // namespace quintet::bench
