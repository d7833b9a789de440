// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/layers.h"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <vector>

#include "core/base/parallel.h"

namespace facesketch {

namespace {

template <int kChannels>
cv::Mat laid_over(const cv::Mat& marks, const cv::Mat& below) {
  cv::Mat result(below.size(), below.type());
  parallel_for(below.rows, [&](int y) {
    const uint8_t* over = marks.ptr(y);
    const uint8_t* under = below.ptr(y);
    uint8_t* __restrict sum = result.ptr(y);
    const int width = below.cols;
    for (int x = 0; x < width; ++x, over += kChannels + 1, under += kChannels, sum += kChannels) {
      const uint16_t alpha = over[kChannels];
      for (int c = 0; c < kChannels; ++c) {
        sum[c] = static_cast<uint16_t>(over[c] * alpha + under[c] * (255 - alpha) + 127) / 255;
      }
    }
  });
  return result;
}

// Whether the picture after this layer is that of a file: it is not in a group, or is the last in
// one.
const LayerKind* step_at(const std::vector<LayerKind>& kinds, size_t i) {
  const LayerKind* group = kinds[i].group;
  if (group == nullptr) return kinds[i].suffix != nullptr ? &kinds[i] : nullptr;
  return i + 1 == kinds.size() || kinds[i + 1].group != group ? group : nullptr;
}

}  // namespace

cv::Mat without(const cv::Mat& paper, const cv::Mat& picture) {
  const int channels = picture.channels();
  cv::Mat result(picture.size(), CV_8UC(channels + 1));
  parallel_for(picture.rows, [&](int y) {
    for (int x = 0; x < picture.cols; ++x) {
      const uint8_t* page = paper.ptr(y, x);
      const uint8_t* seen = picture.ptr(y, x);
      float alpha = 0;
      for (int c = 0; c < channels; ++c) {
        const int gap = seen[c] - page[c];
        if (gap != 0)
          alpha = std::max(
              alpha, static_cast<float>(gap) / static_cast<float>((gap > 0 ? 255 : 0) - page[c]));
      }
      uint8_t* pixel = result.ptr(y, x);
      for (int c = 0; c < channels; ++c) {
        pixel[c] = alpha > 0 ? cv::saturate_cast<uint8_t>(
                                   page[c] + static_cast<float>(seen[c] - page[c]) / alpha)
                             : 0;
      }
      pixel[channels] = cv::saturate_cast<uint8_t>(255 * alpha);
    }
  });
  return result;
}

std::vector<cv::Mat> partial_sums(const Layers& layers) {
  std::vector<cv::Mat> sums;
  for (const auto& [kind, pixels] : layers) {
    cv::Mat sum = pixels;
    if (kind.blend == Blend::kAdd) {
      cv::Mat change;
      cv::merge(std::vector(sums.back().channels() / pixels.channels(), pixels), change);
      cv::addWeighted(sums.back(), 1, change, 1, -kNeutral, change);
      sum = change;
    } else if (kind.blend == Blend::kErase) {
      sum = without(pixels, sums.back());
    } else if (!sums.empty()) {
      sum = (pixels.channels() == 2 ? laid_over<1> : laid_over<3>)(pixels, sums.back());
    }
    sums.push_back(sum);
  }
  return sums;
}

cv::Mat flatten(const Layers& layers) { return partial_sums(layers).back(); }

Layers as_steps(Layers sums) {
  for (size_t i = sums.size() - 1; i > 0; --i) {
    cv::Mat step;
    cv::Mat rest;
    cv::addWeighted(sums[i].pixels, 1, sums[i - 1].pixels, -1, kNeutral, step);
    cv::addWeighted(sums[i].pixels, 1, step, -1, kNeutral, rest);
    sums[i].pixels = step;
    sums[i - 1].pixels = rest;
  }
  return sums;
}

Layers as_files(const Layers& layers) {
  std::vector<LayerKind> kinds;
  for (const Layer& layer : layers) kinds.push_back(layer.kind);
  const std::vector<cv::Mat> sums = partial_sums(layers);
  Layers files;
  for (size_t i = 0; i < layers.size(); ++i) {
    if (const LayerKind* step = step_at(kinds, i)) files.push_back({*step, sums[i]});
  }
  files = as_steps(files);
  std::ranges::copy_if(layers, std::back_inserter(files),
                       [](const Layer& layer) { return layer.kind.group != nullptr; });
  return files;
}

std::vector<LayerKind> as_files(const std::vector<LayerKind>& kinds) {
  std::vector<LayerKind> files;
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (const LayerKind* step = step_at(kinds, i)) files.push_back(*step);
  }
  std::ranges::copy_if(kinds, std::back_inserter(files),
                       [](const LayerKind& kind) { return kind.group != nullptr; });
  return files;
}

}  // namespace facesketch
