// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a version's record as it comes out of an XCF. What is accepted must read back the same, and
// give a shape that can be bent to.
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/revise/history.h"
#include "core/revise/reshape.h"
#include "tests/fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace facesketch::revise;
  Version version;
  try {
    version = parse_version({data, data + size});
  } catch (const facesketch::Error&) {
    return 0;
  }
  CV_Assert(version_text(parse_version(version_text(version))) == version_text(version));
  Sitter sitter{};
  sitter.seen = sitter.frontal = with_outer_sites(population().usual);
  CV_Assert(cv::checkRange(reshaped(sitter, version.options.to_apply()), true, nullptr, -5, 5));
  return 0;
}
