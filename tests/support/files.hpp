#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "support/scratch_folder.hpp"

namespace quintet::test {

/// The folder of public cases that $QUINTET_TEST_DATA names; empty when that is not set.
std::filesystem::path data_folder();

}  // namespace quintet::test

#define SKIP_WITHOUT_DATA() \
  if (::quintet::test::data_folder().empty()) GTEST_SKIP() << "QUINTET_TEST_DATA is not set"
