// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a string of options as GIMP 2.10 passes it, with the eye points, brush strokes, colours and
// print sizes in it. What is accepted must read back the same, and be usable.
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/convert/convert_options.h"
#include "core/search/matchers/face_parts.h"
#include "core/search/search_options.h"
#include "tests/fuzz/target.h"

namespace facesketch {
namespace {

template <typename Options>
Options read_twice(const std::string& text) {
  Options options;
  parse_options(option_table(options), text);
  const std::string written = options_text(option_table(options));
  Options again;
  try {
    parse_options(option_table(again), written);
  } catch (const Error& error) {
    CV_Error(cv::Error::StsAssert, error.what());
  }
  CV_Assert(options_text(option_table(again)) == written);
  return options;
}

void use_for_drawing(const std::string& text) {
  const auto options = read_twice<ConvertOptions>(text);
  const cv::Mat3b sheet(24, 32, cv::Vec3b(90, 120, 150));
  touched_up(cv::Mat1b(sheet.size(), 255), sheet, options.faces.touch_ups, cv::Matx23d::eye());
  check_print_size(options.page);
  const Page page = page_for(sheet.size(), {{{{{10, 10}, {16, 10}}, {}}}}, options.page, {});
  CV_Assert(!page.size.empty() && !page.region.empty());
}

void use_for_searching(const std::string& text) {
  heeded_without(read_twice<SearchOptions>(text).ignore);
}

}  // namespace
}  // namespace facesketch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace facesketch;
  for (const auto use : {use_for_drawing, use_for_searching}) {
    try {
      use({data, data + size});
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
