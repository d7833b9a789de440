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
    CV_Assert(inputs.size() == 2 && inputs[0][2] == inputs[1][2] && inputs[0][3] == inputs[1][3]);
    outputs = {inputs[0][1] < inputs[1][1] ? inputs[1] : inputs[0]};
    return false;
  }

  void forward(cv::InputArrayOfArrays inputs, cv::OutputArrayOfArrays outputs,
               cv::OutputArrayOfArrays /*internals*/) override {
    constexpr int kValuesInAJob = 1 << 16;
    cv::Mat wide = inputs.getMat(0);
    cv::Mat narrow = inputs.getMat(1);
    if (wide.size[1] < narrow.size[1]) std::swap(wide, narrow);
    cv::Mat output = outputs.getMat(0);
    const int channels = wide.size[1];
    const int area = wide.size[2] * wide.size[3];
    const int together = std::max(1, kValuesInAJob / area);
    parallel_for((channels + together - 1) / together, [&](int job) {
      for (int c = job * together; c < std::min(channels, (job + 1) * together); ++c) {
        const float* sums = wide.ptr<float>(0, c);
        auto* result = output.ptr<float>(0, c);
        if (c < narrow.size[1]) {
          add_planes(sums, narrow.ptr<float>(0, c), area, result);
          sums = result;
        }
        activation().apply(c, sums, area, {area, 1}, result);
      }
    });
  }
};

}  // namespace

cv::Ptr<cv::dnn::Layer> make_shortcut(cv::dnn::LayerParams& params) {
  return cv::makePtr<Shortcut>(params);
}

}  // namespace facesketch
