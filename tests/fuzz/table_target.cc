// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a table of records and, if it is accepted, filters a small gallery by it. The first line of
// an input is the conditions.
#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/search/records.h"
#include "tests/fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace facesketch;
  const std::vector<std::string_view> photos = {"/g/a.jpg", "/g/old/a.png", "/g/b c.jpg",
                                                "/g/é.png"};
  const std::uint8_t* end = std::find(data, data + size, '\n');
  RecordOptions options;
  options.where.assign(data, end);
  if (size % 2 == 1) options.person = "name";
  options.records = fuzz_file({std::min(end + 1, data + size), data + size}).string();
  try {
    const Records records(options, photos);
    const FilterTally tally = records.tally([](size_t) { return true; });
    CV_Assert(tally.unknown <= tally.kept &&
              filter_summary(tally).empty() == tally.dropped.empty());
    for (size_t i = 0; i < photos.size(); ++i) {
      // Only what a row says can drop a photo, or name its person.
      CV_Assert(!records.record(i).empty() ||
                (records.verdict(i) != Verdict::kDropped && records.person(i).empty()));
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
