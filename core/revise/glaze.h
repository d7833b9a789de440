// SPDX-License-Identifier: GPL-3.0-or-later
// A change of colour that is planned on a sheet and laid over the picture at its own size, which
// keeps the picture's own detail wherever it shows through.
#pragma once

#include "core/marks/stroke.h"
#include "core/revise/sitter.h"

namespace facesketch::revise {

// Each colour becomes colour * gain + offset. Each step acts on the result of those before it.
class Glaze {
 public:
  explicit Glaze(const Sheet& sheet);

  void multiply(const cv::Mat3f& gain);
  void add(const cv::Mat3f& offset) { offset_ += offset; }
  void cover(const cv::Mat1f& alpha, const cv::Vec3f& colour);

  // The strokes are in the face frame. They show as far as `mask` lets them, if there is one, and
  // in a drawing they catch on the paper's tooth. Returns their alpha.
  cv::Mat1f paint(Strokes strokes, const cv::Mat1f& mask, bool dry);

  // With the picture's own softness, and its grain on what is covered.
  void lay_over(cv::Mat3b& picture, const Sitter& sitter) const;

 private:
  Sheet sheet_;
  cv::Mat3f gain_;
  cv::Mat3f offset_;
};

// The share of a soft tone that a dry medium leaves on each pixel.
cv::Mat1f on_tooth(const cv::Mat1f& cover, const Sheet& sheet);

// A line that swells and tapers, or one that is even.
Stroke tapered(const Path& path, float width, float opacity, const cv::Vec3f& colour);
Stroke even(const Path& path, float width, float opacity, const cv::Vec3f& colour);

}  // namespace facesketch::revise
