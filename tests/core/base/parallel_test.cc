// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/parallel.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/base/error.h"

namespace facesketch {
namespace {

TEST(ParallelFor, CallsEveryIndexOnceEvenWhenNested) {
  std::vector<int> calls(600);
  parallel_for(20, [&](int i) { parallel_for(30, [&](int j) { ++calls[i * 30 + j]; }); });
  EXPECT_EQ(calls, std::vector<int>(600, 1));
}

TEST(ParallelFor, RethrowsAnErrorWithItsType) {
  const auto fail_at_seven = [](int i) {
    if (i == 7) throw Error(Fault::kLimit, "seven");
  };
  EXPECT_THROW(parallel_for(20, fail_at_seven), Error);
}

}  // namespace
}  // namespace facesketch
