// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/layers.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

#include "core/base/vectorised.h"
#include "core/image/filters.h"

namespace facesketch {

namespace {

template <int kChannels>
void lay_pixels(const uint8_t* over, const uint8_t* under, int count, uint8_t* __restrict sum) {
  for (int x = 0; x < count; ++x, over += kChannels + 1, under += kChannels, sum += kChannels) {
    const uint16_t alpha = over[kChannels];
    for (int c = 0; c < kChannels; ++c)
      sum[c] = static_cast<uint16_t>(over[c] * alpha + under[c] * (255 - alpha) + 127) / 255;
  }
}

FACESKETCH_VECTORISED cv::Mat laid_over(const cv::Mat& marks, const cv::Mat& below) {
  cv::Mat result(below.size(), below.type());
  for (int y = 0; y < below.rows; ++y) {
    if (below.channels() == 1) lay_pixels<1>(marks.ptr(y), below.ptr(y), below.cols, result.ptr(y));
    if (below.channels() == 3) lay_pixels<3>(marks.ptr(y), below.ptr(y), below.cols, result.ptr(y));
  }
  return result;
}

template <int kChannels>
void take_out(const uint8_t* page, const uint8_t* seen, int count, uint8_t* __restrict pixel) {
  for (int x = 0; x < count; ++x, page += kChannels, seen += kChannels, pixel += kChannels + 1) {
    float alpha = 0;
    for (int c = 0; c < kChannels; ++c) {
      const int room = seen[c] > page[c] ? 255 - page[c] : page[c];
      alpha = std::max(alpha, static_cast<float>(std::abs(seen[c] - page[c])) /
                                  static_cast<float>(std::max(room, 1)));
    }
    const float gain = 1 / std::max(alpha, 1e-6F);
    for (int c = 0; c < kChannels; ++c)
      pixel[c] =
          alpha > 0
              ? to_level(static_cast<float>(page[c]) + static_cast<float>(seen[c] - page[c]) * gain)
              : 0;
    pixel[kChannels] = to_level(255 * alpha);
  }
}

// Whether the picture after this layer is that of a file: it is not in a group, or is the last in
// one.
const LayerKind* step_at(const std::vector<LayerKind>& kinds, size_t i) {
  const LayerKind* group = kinds[i].group;
  if (group == nullptr) return kinds[i].suffix != nullptr ? &kinds[i] : nullptr;
  return i + 1 == kinds.size() || kinds[i + 1].group != group ? group : nullptr;
}

}  // namespace

FACESKETCH_VECTORISED cv::Mat without(const cv::Mat& paper, const cv::Mat& picture) {
  cv::Mat result(picture.size(), CV_8UC(picture.channels() + 1));
  for (int y = 0; y < picture.rows; ++y) {
    if (picture.channels() == 1)
      take_out<1>(paper.ptr(y), picture.ptr(y), picture.cols, result.ptr(y));
    if (picture.channels() == 3)
      take_out<3>(paper.ptr(y), picture.ptr(y), picture.cols, result.ptr(y));
  }
  return result;
}

std::vector<cv::Mat> partial_sums(const Layers& layers) {
  std::vector<cv::Mat> sums;
  for (const auto& [kind, pixels] : layers) {
    cv::Mat sum = pixels;
    if (kind.blend == Blend::kAdd) {
      cv::Mat change;
      if (pixels.channels() < sums.back().channels()) cv::merge(std::vector(3, pixels), change);
      cv::addWeighted(sums.back(), 1, change.empty() ? pixels : change, 1, -kNeutral, change);
      sum = change;
    } else if (kind.blend == Blend::kErase) {
      sum = without(pixels, sums.back());
    } else if (!sums.empty()) {
      sum = laid_over(pixels, sums.back());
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

FACESKETCH_VECTORISED uint64_t unordered_sum(const cv::Mat& pixels) {
  const size_t size = pixels.elemSize();
  const auto scrambled = [](uint32_t word) {
    word *= 0x9e3779b1U;
    return (word ^ word >> 15) * 0x85ebca6bU;
  };
  uint64_t sum = 0;
  for (int y = 0; y < pixels.rows; ++y) {
    const uint8_t* pixel = pixels.ptr(y);
    const auto* words = pixels.ptr<uint32_t>(y);
    for (int x = 0; size == sizeof *words && x < pixels.cols; ++x) sum += scrambled(words[x]);
    for (int x = 0; size != sizeof *words && x < pixels.cols; ++x) {
      uint32_t word = 0;
      for (size_t i = 0; i < size; ++i) word = scrambled(word + *pixel++);
      sum += word;
    }
  }
  return sum;
}

}  // namespace facesketch
