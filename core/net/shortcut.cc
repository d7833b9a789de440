// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/shortcut.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/net/activation.h"

namespace facesketch {
namespace {

FACESKETCH_VECTORISED void add_planes(const float* first, const float* second, int count,
                                      float* __restrict sums) {
  for (int i = 0; i < count; ++i) sums[i] = first[i] + second[i];
}

class Shortcut : public ActivatedLayer {
 public:
  using ActivatedLayer::ActivatedLayer;

  bool getMemoryShapes(const std::vector<BlobShape>& inputs, int /*wanted*/,
                       std::vector<BlobShape>& outputs,
                       std::vector<BlobShape>& /*internals*/) const override {
    CV_Assert(inputs.size() == 2 && inputs[0] == inputs[1]);
    outputs = {inputs[0]};
    return false;
  }

  void forward(cv::InputArrayOfArrays inputs, cv::OutputArrayOfArrays outputs,
               cv::OutputArrayOfArrays /*internals*/) override {
    constexpr int kValuesInAJob = 1 << 16;
    const cv::Mat first = inputs.getMat(0);
    const cv::Mat second = inputs.getMat(1);
    cv::Mat output = outputs.getMat(0);
    const int channels = output.size[1];
    const int area = output.size[2] * output.size[3];
    const int together = std::max(1, kValuesInAJob / area);
    parallel_for((channels + together - 1) / together, [&](int job) {
      for (int c = job * together; c < std::min(channels, (job + 1) * together); ++c) {
        auto* sums = output.ptr<float>(0, c);
        add_planes(first.ptr<float>(0, c), second.ptr<float>(0, c), area, sums);
        activation().apply(c, sums, area, {area, 1}, sums);
      }
    });
  }
};

}  // namespace

cv::Ptr<cv::dnn::Layer> make_shortcut(cv::dnn::LayerParams& params) {
  return cv::makePtr<Shortcut>(params);
}

}  // namespace facesketch
