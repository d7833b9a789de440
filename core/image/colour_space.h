// SPDX-License-Identifier: GPL-3.0-or-later
// Colour that a file declares without an ICC profile.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// As CIE x and y.
struct Primaries {
  cv::Point2d red{0.64, 0.33};
  cv::Point2d green{0.30, 0.60};
  cv::Point2d blue{0.15, 0.06};
  cv::Point2d white{0.3127, 0.3290};
  bool operator==(const Primaries&) const = default;
};

// From stored values to light. The last two are the high dynamic ranges of ITU-R BT.2100.
enum class Transfer { kSrgb, kGamma, kPerceptualQuantiser, kHybridLogGamma };

// The default is sRGB.
struct ColourSpace {
  Primaries primaries{};
  Transfer transfer = Transfer::kSrgb;
  double gamma = 1;  // for Transfer::kGamma
  bool operator==(const ColourSpace&) const = default;

  [[nodiscard]] bool is_high_range() const { return transfer > Transfer::kGamma; }
};

ColourSpace adobe_rgb();

// By the code points of ITU-T H.273, which HEIC, AVIF and PNG use. Unknown ones count as sRGB's.
ColourSpace coded_space(int primaries, int transfer);

// Values of 8 or 16 bits in a high range, as 16-bit linear light in which white paper is the
// brightest: the reference white of ITU-R BT.2408.
cv::Mat light_up_to_white(const cv::Mat& values, Transfer transfer);

}  // namespace facesketch
