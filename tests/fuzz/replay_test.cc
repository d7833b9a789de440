// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a fuzz target on its seeds and on every input that it once failed on.
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

TEST(Fuzz, KeptInputsDoNoHarm) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_file(FUZZ_CORPUS))) {
    const std::string text = file_bytes(entry.path());
    const std::vector<std::uint8_t> bytes(text.begin(), text.end());
    EXPECT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace facesketch
