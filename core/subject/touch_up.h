// SPDX-License-Identifier: GPL-3.0-or-later
// Brush strokes that correct a result.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>

#include "core/base/option.h"

namespace facesketch {

enum class Brush {
  kKeep,  // these two correct the outline
  kRemove,
  kSkin,  // these three the parts
  kCloth,
  kHair,
  kLighter,  // and the rest what is planned
  kDarker,
  kMore,
  kLess,
  kErase,
  kDirection,
};

struct BrushName {
  Brush brush;
  const char* name;
  const char* label;  // these two are marked with N_()
  const char* help;
};

std::span<const BrushName> brush_names();

// In the picture's pixels.
struct TouchUp {
  Brush brush = Brush::kRemove;
  float radius = 0;
  std::vector<cv::Point2f> points;
  std::vector<float> pressures{};  // from 0 to 1 at each point; empty is 1 throughout
  bool operator==(const TouchUp&) const = default;
};

// As "keep,RADIUS,X,Y,X,Y;lighter,RADIUS,X,Y@PRESSURE".
Field touch_ups_field(std::vector<TouchUp>& touch_ups);

std::string place_text(cv::Point2f place);
std::optional<float> parse_pixels(const std::string& text);

std::vector<TouchUp> made_with(std::vector<TouchUp> touch_ups,
                               std::initializer_list<Brush> brushes);

// How much of a stroke each pixel of a box of a sheet gets. The box may be empty.
struct Dab {
  cv::Rect box;
  cv::Mat1b share;
};

// All of its middle, and what is near it as far as the strongest edge. Pressure sets its width.
Dab snapped_dab(const TouchUp& touch_up, const cv::Mat3b& sheet,
                const cv::Matx23d& sheet_from_picture);

// With a soft edge. Pressure sets its strength.
Dab soft_dab(const TouchUp& touch_up, cv::Size sheet, const cv::Matx23d& sheet_from_picture);

// The matte after the strokes of Keep and Remove.
cv::Mat1b touched_up(const cv::Mat1b& mask, const cv::Mat3b& sheet,
                     const std::vector<TouchUp>& touch_ups, const cv::Matx23d& sheet_from_picture);

// The strokes of Skin, Cloth and Hair in the colours of their Part, on black; empty without any.
cv::Mat3b brushed_parts(const cv::Mat3b& sheet, const std::vector<TouchUp>& touch_ups,
                        const cv::Matx23d& sheet_from_picture);

}  // namespace facesketch
