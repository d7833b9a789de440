// SPDX-License-Identifier: GPL-3.0-or-later
// The result of a conversion, as the named layers that make it up.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/text.h"

namespace facesketch {

// The value of an added layer that changes nothing.
inline constexpr int kNeutral = 128;

enum class Blend {
  kNormal,  // covers what is below, as far as it has no alpha
  kAdd,     // adds its value less kNeutral; no partial sum leaves 0..255
  kErase,   // takes its colour out of what is below, which leaves alpha
};

struct LayerKind {
  const char* name;    // in GIMP; marked with N_()
  const char* suffix;  // of its file, as in STEM.SUFFIX.png; null if it has none
  Blend blend;
  const LayerKind* group = nullptr;  // whose file is the step that its members make together
};

inline constexpr LayerKind kInitialLayer{N_("Initial estimate"), "initial", Blend::kNormal};
inline constexpr LayerKind kDetailLayer{N_("Detail"), "detail", Blend::kAdd};
inline constexpr LayerKind kStrokesGroup{N_("Strokes"), "strokes", Blend::kAdd};
inline constexpr LayerKind kHatchingLayer{N_("Hatching"), "hatching", Blend::kNormal,
                                          &kStrokesGroup};
inline constexpr LayerKind kContoursLayer{N_("Contours"), "contours", Blend::kNormal,
                                          &kStrokesGroup};
inline constexpr LayerKind kCaptionLayer{N_("Caption"), "caption", Blend::kNormal};
inline constexpr LayerKind kEraserLayer{N_("Paper to alpha"), nullptr, Blend::kErase};

struct Layer {
  LayerKind kind;
  cv::Mat pixels;  // 8-bit grey or RGB; with alpha if it is laid over others
};

// Bottom first.
using Layers = std::vector<Layer>;

// The least alpha, and the colour, that give the picture back when they are laid over `paper`.
cv::Mat without(const cv::Mat& paper, const cv::Mat& picture);

// The picture as it looks after each layer.
std::vector<cv::Mat> partial_sums(const Layers& layers);

cv::Mat flatten(const Layers& layers);

// The reverse of partial_sums, for added layers over a normal one. What a layer has no room for is
// left to the one below.
Layers as_steps(Layers sums);

// The layers that are saved as files. Those outside any group add up to the picture on its paper,
// and the members of a group follow as they are.
Layers as_files(const Layers& layers);
std::vector<LayerKind> as_files(const std::vector<LayerKind>& kinds);

// It changes with any pixel, but not with their order, so a flip or a quarter turn keeps it. The
// sums of a picture's parts add up to that of the whole.
uint64_t unordered_sum(const cv::Mat& pixels);

}  // namespace facesketch
