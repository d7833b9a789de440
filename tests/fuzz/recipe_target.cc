// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a recipe as it arrives in an XCF. What is accepted must read back the same, and be usable.
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/convert/following.h"
#include "core/convert/local_change.h"
#include "tests/fuzz/target.h"

namespace facesketch {
namespace {

void use(const std::string& text) {
  Recipe recipe = parse_recipe(text, Direction::kToSketch);
  // Writing a recipe notes where its files are, and an old one is followed by looking for faces.
  recipe.model = recipe.options.sketch.like = recipe.options.faces.mask = recipe.version = "";
  const std::string written = recipe_text(recipe);
  try {
    CV_Assert(recipe_text(parse_recipe(written, Direction::kToSketch)) == written);
  } catch (const Error& error) {
    if (error.fault() != Fault::kLimit) CV_Error(cv::Error::StsAssert, error.what());
  }

  cv::Mat3b picture(24, 32);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
  const ConvertOptions options =
      with_corrections(without_corrections(recipe.options), recipe, picture).options;
  const Layout layout = layout_around(picture.size(), {}, Frame());
  for (const LocalChange& change : options.local)
    CV_Assert(share_of(change, layout).size() == layout.fine);
  for (const TouchUp& touch_up : options.faces.touch_ups) {
    soft_dab(touch_up, picture.size(), cv::Matx23d::eye());
    snapped_dab(touch_up, picture, cv::Matx23d::eye());
  }
}

}  // namespace
}  // namespace facesketch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  try {
    facesketch::use({data, data + size});
  } catch (const facesketch::Error&) {
    return 0;
  }
  return 0;
}
