// SPDX-License-Identifier: GPL-3.0-or-later
// Reads a model and, if it is accepted, converts a picture with it.
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/synthesis/converter.h"
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

cv::Mat3b small_portrait() {
  cv::Mat3b picture;
  cv::resize(read_picture(hopper_file()), picture, {34, 40}, 0, 0, cv::INTER_AREA);
  return picture;
}

void use(const Model& model) {
  static const cv::Mat3b picture = small_portrait();
  // One of the ways to use a model is enough for each input, and keeps the rate up.
  const auto way = std::hash<std::string>()(model.checksum);
  ConvertOptions options;
  options.colour = (way & 1) != 0;
  options.aligned = (way & 2) != 0;
  if (!options.aligned) options.eyes = Eyes{{14, 13}, {21, 13}};
  const Direction direction = (way & 4) != 0 ? Direction::kToSketch : Direction::kToPhoto;
  Converter converter(std::make_shared<Synthesiser>(model, direction), picture);
  CV_Assert(flatten(converter.render(options)).size() == picture.size());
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
