// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/convolution.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/net/activation.h"
#include "core/net/winograd.h"
#include "core/numeric/taps.h"

namespace facesketch {
namespace {

// Takes every `stride`th value of every `stride`th row.
FACESKETCH_VECTORISED void copy_rows(const float* from, int from_step, int stride, cv::Size size,
                                     float* to, int to_step) {
  for (int y = 0; y < size.height; ++y, from += stride * from_step, to += to_step) {
    if (stride == 1) {
      in_runs(size.width, [=](ptrdiff_t x) { to[x] = from[x]; });
    } else if (stride == 2) {
      for (ptrdiff_t x = 0; x < size.width; ++x) to[x] = from[2 * x];
    } else {
      for (ptrdiff_t x = 0; x < size.width; ++x) to[x] = from[stride * x];
    }
  }
}

// Square kernels over one picture. A band of rows is copied with its padding, and for a stride into
// one plane for each phase. Each tap is then a fixed offset from a position in the flattened band.
class Convolution : public ActivatedLayer {
 public:
  explicit Convolution(const cv::dnn::LayerParams& params)
      : ActivatedLayer(params),
        side_(blobs.at(0).size[2]),
        stride_(number(params, "stride", 0, 1)),
        dilation_(number(params, "dilation", 0, 1)),
        groups_(number(params, "group", 0, 1)),
        inputs_(blobs[0].size[1]),
        outputs_(blobs[0].size[0] / groups_),
        stored_outputs_(outputs_ == 1 ? 1 : round_up(outputs_, kOutputBlock)),
        reach_((side_ - 1) * dilation_ / stride_) {
    for (int i = 0; i < 4; ++i) padding_[i] = number(params, "pad", i, 0);
    bias_ = cv::Mat1f::zeros(groups_, stored_outputs_);
    for (int channel = 0; blobs.size() > 1 && channel < groups_ * outputs_; ++channel)
      bias_(channel / outputs_, channel % outputs_) = blobs[1].ptr<float>()[channel];
    // With fewer channels, blending the rows costs more than it saves. With more, the doubled
    // weights no longer fit the cache.
    const bool worth_blending = std::min(inputs_, outputs_) >= 16 && inputs_ * outputs_ <= 1 << 14;
    if (side_ == 3 && stride_ == 1 && dilation_ == 1 && groups_ == 1 &&
        padding_ == std::array{1, 1, 1, 1} && worth_blending) {
      winograd_.emplace(blobs[0], bias_);
      return;
    }
    const int taps = inputs_ * side_ * side_;
    weights_ = cv::Mat1f::zeros(groups_, stored_outputs_ * taps);
    for (int channel = 0; channel < groups_ * outputs_; ++channel) {
      float* group = weights_[channel / outputs_];
      const float* kernel = blobs[0].ptr<float>(channel);
      const int output = channel % outputs_;
      for (int tap = 0; tap < taps; ++tap)
        group[weight_place(output, stored_outputs_, tap, taps)] = kernel[tap];
    }
  }

  bool getMemoryShapes(const std::vector<BlobShape>& inputs, int /*wanted*/,
                       std::vector<BlobShape>& outputs,
                       std::vector<BlobShape>& /*internals*/) const override {
    const auto length = [&](int axis) {
      const int padded = inputs[0][2 + axis] + padding_[axis] + padding_[2 + axis];
      return (padded - (side_ - 1) * dilation_ - 1) / stride_ + 1;
    };
    outputs = {BlobShape(std::vector{1, groups_ * outputs_, length(0), length(1)})};
    return false;
  }

  void forward(cv::InputArrayOfArrays inputs, cv::OutputArrayOfArrays outputs,
               cv::OutputArrayOfArrays /*internals*/) override {
    const cv::Mat input = inputs.getMat(0);
    cv::Mat output = outputs.getMat(0);
    // A band fits the cache, and is tall enough that little of it is the rows beside it.
    const int positions = groups_ > 1 ? 4096 : 384;
    const int height = output.size[2];
    const int unit = winograd_ ? Winograd::kRows : 1;
    const int most = std::max(positions / (output.size[3] + reach_) * unit, 2 * reach_ + 1);
    const int bands = (height + most - 1) / most;
    const int rows = round_up((height + bands - 1) / bands, unit);
    const int together = std::max(1, 2 * positions / (rows * output.size[3]));
    parallel_for((groups_ + together - 1) / together * bands, [&](int job) {
      const int top = job % bands * rows;
      const int first = job / bands * together;
      if (top >= height) return;
      const cv::Range band(top, std::min(height, top + rows));
      if (winograd_) {
        winograd_->convolve(input, band, activation(), output);
      } else if (only_mixes_channels() && band.size() * output.size[3] % kPositionBlock == 0) {
        mix_channels(input, band, output);
      } else {
        convolve(input, {first, std::min(groups_, first + together)}, band, output);
      }
    });
  }

 private:
  static int number(const cv::dnn::LayerParams& params, const char* name, int index, int absent) {
    return params.has(name) ? params.get(name).get<int>(index) : absent;
  }

  // One phase of one channel, from the input's pixel `corner` on. The padding is left as it is.
  void copy_plane(const float* channel, cv::Size size, cv::Point corner, cv::Size plane,
                  float* to) const {
    const auto inside = [&](int start, int length, int room) {
      return cv::Range(std::max(0, (stride_ - 1 - start) / stride_),
                       std::min(room, (length - start + stride_ - 1) / stride_));
    };
    const cv::Range columns = inside(corner.x, size.width, plane.width);
    cv::Range rows = inside(corner.y, size.height, plane.height);
    int count = columns.size();
    if (count <= 0 || rows.size() <= 0) return;
    if (stride_ == 1 && count == size.width && count == plane.width) {
      count *= rows.size();
      rows.end = rows.start + 1;
    }
    const cv::Point first = corner + cv::Point(columns.start, rows.start) * stride_;
    copy_rows(channel + first.y * size.width + first.x, size.width, stride_, {count, rows.size()},
              to + rows.start * plane.width + columns.start, plane.width);
  }

  [[nodiscard]] bool only_mixes_channels() const {
    return side_ == 1 && stride_ == 1 && groups_ == 1 && padding_ == std::array<int, 4>{} &&
           outputs_ == stored_outputs_;
  }

  // That needs no copies, if the rows are whole blocks of positions.
  void mix_channels(const cv::Mat& input, cv::Range rows, cv::Mat& output) const {
    const int area = output.size[2] * output.size[3];
    const int positions = rows.size() * output.size[3];
    std::vector<int> offsets(inputs_);
    for (int i = 0; i < inputs_; ++i) offsets[i] = i * area;
    sum_taps({input.ptr<float>(0, 0, rows.start), offsets, positions}, weights_[0],
             std::span(bias_[0], outputs_), output.ptr<float>(0, 0, rows.start), area);
    for (int o = 0; is_activated() && o < outputs_; ++o) {
      float* sums = output.ptr<float>(0, o, rows.start);
      activation().apply(o, sums, positions, {positions, 1}, sums);
    }
  }

  void convolve(const cv::Mat& input, cv::Range groups, cv::Range rows, cv::Mat& output) const {
    thread_local std::vector<float> band;
    thread_local std::vector<float> sums;
    thread_local std::vector<int> offsets;
    const cv::Size size(output.size[3], rows.size());
    const cv::Size plane = size + cv::Size(reach_, reach_);
    const int positions = round_up(size.height * plane.width, kPositionBlock);
    const int step = plane_step(plane.area());
    const int phases = stride_ * stride_;
    const size_t used = inputs_ * phases * step + kPositionBlock + reach_;
    band.resize(std::max(band.size(), used));
    sums.resize(std::max(sums.size(), static_cast<size_t>(stored_outputs_) * positions));
    if (padding_ != std::array<int, 4>{}) std::fill_n(band.begin(), used, 0.F);

    offsets.clear();
    for (int y = 0; y < side_ * dilation_; y += dilation_) {
      for (int x = 0; x < side_ * dilation_; x += dilation_) {
        const int phase = y % stride_ * stride_ + x % stride_;
        offsets.push_back(phase * step + y / stride_ * plane.width + x / stride_);
      }
    }
    for (int tap = 0; tap < (inputs_ - 1) * side_ * side_; ++tap)
      offsets.push_back(offsets[tap] + phases * step);

    for (int group = groups.start; group < groups.end; ++group) {
      for (int i = 0; i < inputs_; ++i) {
        for (int phase = 0; phase < phases; ++phase) {
          const cv::Point corner(phase % stride_ - padding_[1],
                                 rows.start * stride_ + phase / stride_ - padding_[0]);
          copy_plane(input.ptr<float>(0, group * inputs_ + i), {input.size[3], input.size[2]},
                     corner, plane, &band[(i * phases + phase) * step]);
        }
      }
      sum_taps({band.data(), offsets, positions}, weights_[group],
               std::span(bias_[group], stored_outputs_), sums.data(), positions);
      for (int o = 0; o < outputs_; ++o) {
        const int channel = group * outputs_ + o;
        activation().apply(channel, &sums[o * positions], plane.width, size,
                           output.ptr<float>(0, channel, rows.start));
      }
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
  std::optional<Winograd> winograd_;  // in place of the weights
};

}  // namespace

cv::Ptr<cv::dnn::Layer> make_convolution(cv::dnn::LayerParams& params) {
  return cv::makePtr<Convolution>(params);
}

}  // namespace facesketch
