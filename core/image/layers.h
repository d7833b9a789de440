// SPDX-License-Identifier: GPL-3.0-or-later
// The result of a conversion, as the named layers that make it up.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/text.h"

namespace facesketch {

// The value of an added layer that changes nothing.
inline constexpr int kNeutral = 128;

// kAdd adds a layer's value less kNeutral; no partial sum leaves 0..255.
enum class Blend { kNormal, kAdd };

struct LayerKind {
  const char* name;    // in GIMP; marked with N_()
  const char* suffix;  // of its file, as in STEM.SUFFIX.png
  Blend blend;
};

inline constexpr LayerKind kInitialLayer{N_("Initial estimate"), "initial", Blend::kNormal};
inline constexpr LayerKind kDetailLayer{N_("Detail"), "detail", Blend::kAdd};
inline constexpr LayerKind kStrokesLayer{N_("Strokes"), "strokes", Blend::kAdd};

struct Layer {
  LayerKind kind;
  cv::Mat pixels;  // 8-bit grey or RGB
};

// Bottom first.
using Layers = std::vector<Layer>;

// The picture as it looks after each layer.
std::vector<cv::Mat> partial_sums(const Layers& layers);

cv::Mat flatten(const Layers& layers);

// The reverse of partial_sums, for added layers over a normal one. What a layer has no room for is
// left to the one below.
Layers as_steps(Layers sums);

// A drawing on white as black with alpha, which gives the drawing back when laid over white.
cv::Mat2b graphite_on_alpha(const cv::Mat1b& drawing);

}  // namespace facesketch
