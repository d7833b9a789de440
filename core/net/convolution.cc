// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/convolution.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <opencv2/dnn.hpp>
#include <opencv2/dnn/all_layers.hpp>
#include <vector>

#include "core/base/parallel.h"
#include "core/numeric/taps.h"

namespace facesketch {
namespace {

// Square kernels over one picture. A band of rows is copied with its padding, and for a stride into
// one plane for each phase. Each tap is then a fixed offset from a position in the flattened band.
class Convolution : public cv::dnn::Layer {
 public:
  explicit Convolution(const cv::dnn::LayerParams& params)
      : Layer(params),
        side_(blobs.at(0).size[2]),
        stride_(number(params, "stride", 0, 1)),
        dilation_(number(params, "dilation", 0, 1)),
        groups_(number(params, "group", 0, 1)),
        inputs_(blobs[0].size[1]),
        outputs_(blobs[0].size[0] / groups_),
        stored_outputs_(outputs_ == 1 ? 1 : round_up(outputs_, kOutputBlock)),
        reach_((side_ - 1) * dilation_ / stride_) {
    // OpenCV 4.10 takes a layer of its own type name for its own class, when it fuses layers.
    type = "FacesketchConvolution";
    for (int i = 0; i < 4; ++i) padding_[i] = number(params, "pad", i, 0);
    const int taps = inputs_ * side_ * side_;
    const int block = std::min(stored_outputs_, kOutputBlock);
    weights_ = cv::Mat1f::zeros(groups_, stored_outputs_ * taps);
    bias_ = cv::Mat1f::zeros(groups_, stored_outputs_);
    for (int channel = 0; channel < groups_ * outputs_; ++channel) {
      const int o = channel % outputs_;
      float* first = &weights_(channel / outputs_, (o - o % block) * taps + o % block);
      const float* kernel = blobs[0].ptr<float>(channel);
      for (int tap = 0; tap < taps; ++tap, first += block) *first = kernel[tap];
      if (blobs.size() > 1) bias_(channel / outputs_, o) = blobs[1].ptr<float>()[channel];
    }
  }

  bool getMemoryShapes(const std::vector<cv::dnn::MatShape>& inputs, int /*wanted*/,
                       std::vector<cv::dnn::MatShape>& outputs,
                       std::vector<cv::dnn::MatShape>& /*internals*/) const override {
    const auto length = [&](int axis) {
      const int padded = inputs[0][2 + axis] + padding_[axis] + padding_[2 + axis];
      return (padded - (side_ - 1) * dilation_ - 1) / stride_ + 1;
    };
    outputs = {{1, groups_ * outputs_, length(0), length(1)}};
    return false;
  }

  bool setActivation(const cv::Ptr<cv::dnn::ActivationLayer>& layer) override {
    if (activation_ && layer) return false;
    activation_ = layer;
    return !layer.empty();
  }

  void forward(cv::InputArrayOfArrays inputs, cv::OutputArrayOfArrays outputs,
               cv::OutputArrayOfArrays /*internals*/) override {
    const cv::Mat input = inputs.getMat(0);
    cv::Mat output = outputs.getMat(0);
    // A band fits the cache, and is tall enough that little of it is the rows beside it.
    const int positions = groups_ > 1 ? 4096 : 384;
    const int height = output.size[2];
    const int most = std::max(positions / (output.size[3] + reach_), 2 * reach_ + 1);
    const int bands = (height + most - 1) / most;
    const int rows = (height + bands - 1) / bands;
    parallel_for(groups_ * bands, [&](int job) {
      const int top = job % bands * rows;
      if (top < height) convolve(input, job / bands, {top, std::min(height, top + rows)}, output);
    });
  }

 private:
  static int number(const cv::dnn::LayerParams& params, const char* name, int index, int absent) {
    return params.has(name) ? params.get(name).get<int>(index) : absent;
  }

  // One phase of one channel, from the input's row `top` and column `left` on.
  void copy_plane(const cv::Mat1f& channel, int top, int left, cv::Mat1f plane) const {
    const int first = std::max(0, (stride_ - 1 - left) / stride_);
    const int last = std::min(plane.cols, (channel.cols - left + stride_ - 1) / stride_);
    for (int row = 0; row < plane.rows; ++row) {
      const int y = top + row * stride_;
      float* to = plane[row];
      if (y < 0 || y >= channel.rows || first >= last) {
        std::fill_n(to, plane.cols, 0.F);
        continue;
      }
      const float* from = channel[y] + left + first * stride_;
      std::fill(to, to + first, 0.F);
      if (stride_ == 1) std::copy_n(from, last - first, to + first);
      for (int x = first; stride_ > 1 && x < last; ++x, from += stride_) to[x] = *from;
      std::fill(to + last, to + plane.cols, 0.F);
    }
  }

  void convolve(const cv::Mat& input, int group, cv::Range rows, cv::Mat& output) const {
    thread_local std::vector<float> band;
    thread_local std::vector<float> sums;
    thread_local std::vector<int> offsets;
    const int width = output.size[3];
    const cv::Size plane(width + reach_, rows.size() + reach_);
    const int positions = round_up(rows.size() * plane.width, kPositionBlock);
    // An odd number of cache lines, or the planes would all compete for the same few.
    const int step = round_up(plane.area(), 32) + 16;
    const int phases = stride_ * stride_;
    const auto grow = [](std::vector<float>& room, int size) {
      room.resize(std::max<size_t>(room.size(), size));
    };
    grow(band, inputs_ * phases * step + kPositionBlock + reach_);
    grow(sums, stored_outputs_ * positions);
    offsets.clear();
    for (int i = 0; i < inputs_; ++i) {
      const cv::Mat1f channel(input.size[2], input.size[3],
                              const_cast<float*>(input.ptr<float>(0, group * inputs_ + i)));
      for (int phase = 0; phase < phases; ++phase) {
        copy_plane(channel, rows.start * stride_ + phase / stride_ - padding_[0],
                   phase % stride_ - padding_[1],
                   cv::Mat1f(plane.height, plane.width, &band[(i * phases + phase) * step]));
      }
      for (int y = 0; y < side_ * dilation_; y += dilation_) {
        for (int x = 0; x < side_ * dilation_; x += dilation_) {
          const int phase = y % stride_ * stride_ + x % stride_;
          offsets.push_back((i * phases + phase) * step + y / stride_ * plane.width + x / stride_);
        }
      }
    }
    sum_taps({band.data(), offsets, positions}, weights_[group],
             std::span(bias_[group], stored_outputs_), sums.data());
    for (int o = 0; o < outputs_; ++o) {
      const int channel = group * outputs_ + o;
      float* result = output.ptr<float>(0, channel, rows.start);
      for (int row = 0; row < rows.size(); ++row) {
        std::copy_n(&sums[o * positions + row * plane.width], width, result + row * width);
      }
      if (!activation_) continue;
      activation_->forwardSlice(result, result, rows.size() * width, 0, channel, channel + 1);
    }
  }

  int side_;
  int stride_;
  int dilation_;
  int groups_;
  int inputs_;   // channels in a group
  int outputs_;  // likewise
  int stored_outputs_;
  int reach_;                     // of the kernel beyond its first row and column, in a plane
  std::array<int, 4> padding_{};  // top, left, bottom, right
  cv::Mat1f weights_;             // a row for each group, as sum_taps takes them
  cv::Mat1f bias_;
  cv::Ptr<cv::dnn::ActivationLayer> activation_;
};

}  // namespace

void register_convolution() {
  static std::once_flag once;
  std::call_once(once, [] {
    // OpenCV registers its own layers when one is first made, and the latest registration wins.
    cv::dnn::LayerParams any;
    cv::dnn::LayerFactory::createLayerInstance("Identity", any);
    cv::dnn::LayerFactory::registerLayer(
        "Convolution", [](cv::dnn::LayerParams& params) -> cv::Ptr<cv::dnn::Layer> {
          return cv::makePtr<Convolution>(params);
        });
  });
}

}  // namespace facesketch
