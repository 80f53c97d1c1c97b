#include "app/finding.hpp"
#include "support/target.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  // A result may name files. With no slash, those can only be in the fuzzer's own folder.
  if (bytes.find_first_of("/\\") != std::string::npos) return;
  const cli::Finding finding = cli::examine_result(bytes, {});
  require(finding.status == "ok" ? !finding.verdict.checked.empty() : !finding.message.empty());
}
