#include "support/files.hpp"

#include <cstdlib>

namespace quintet::test {

std::filesystem::path data_folder() {
  const char* folder = std::getenv("QUINTET_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace quintet::test
