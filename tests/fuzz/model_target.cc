// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a model and, if it is accepted, converts or matches a picture with it.
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/search/matchers/matcher.h"
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

const Eyes kEyes{{14, 13}, {21, 13}};

cv::Mat3b small_portrait() {
  cv::Mat3b picture;
  cv::resize(read_picture(hopper_file()), picture, {34, 40}, 0, 0, cv::INTER_AREA);
  return picture;
}

void draw(const Model& model, const cv::Mat3b& picture, size_t way) {
  ConvertOptions options;
  options.photo.colour = (way & 1) != 0;
  options.faces.aligned = (way & 2) != 0;
  if (!options.faces.aligned) options.faces.eyes = {kEyes};
  const Direction direction = (way & 4) != 0 ? Direction::kToSketch : Direction::kToPhoto;
  const Conversion conversion = convert({picture}, Synthesiser(model, direction), options);
  CV_Assert(flatten(conversion.render()).size() == picture.size());
}

void match(const Model& model, const cv::Mat3b& picture, size_t way) {
  const auto matcher = make_matcher(model, static_cast<MatcherKind>(way % 3));
  const Face face{kEyes, {}};
  const Descriptor photo = matcher->describe(picture, face);
  const std::array<const uint8_t*, 1> shortlist = {photo.data};
  CV_Assert(
      std::isfinite(matcher->probe(picture, face, heeded_without("")).score(shortlist).at(0)));
}

// One of the ways to use a model is enough for each input, and keeps the rate up.
void use(const Model& model) {
  static const cv::Mat3b picture = small_portrait();
  const size_t way = std::stoul(model.checksum.substr(0, 6), nullptr, 16);
  (way % 2 == 0 ? draw : match)(model, picture, way / 2);
}

}  // namespace
}  // namespace facesketch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace facesketch;
  set_threads(1);
  try {
    use(read_model(sealed_fuzz_file(data, size)));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
