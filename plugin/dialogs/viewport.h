// SPDX-License-Identifier: GPL-3.0-or-later
// Which part of a picture a widget shows, and how large.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/eyes.h"
#include "core/image/render.h"

namespace facesketch::plugin {

// An upright 4:5 rectangle about a head, `width` eye distances wide.
cv::Rect2d around_head(const Eyes& eyes, double width);

// In both spaces, (0, 0) is the centre of the top left pixel.
class Viewport {
 public:
  void set_picture(cv::Size size);
  void set_screen(cv::Size size);

  // Keeps as much of `region` as the picture has in view, until the next zoom or pan.
  void fit(cv::Rect2d region);
  void zoom(double factor, cv::Point2d about_on_screen);
  void pan(cv::Point2d on_screen);

  [[nodiscard]] cv::Size screen() const { return screen_; }
  [[nodiscard]] cv::Point2d screen_centre() const;
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] cv::Point2d on_screen(cv::Point2d in_picture) const;
  [[nodiscard]] cv::Point2d in_picture(cv::Point2d on_screen) const;

  // What is visible, at the size to render it: that on screen, but never enlarged.
  [[nodiscard]] View view() const;

  // Draws `source`, which shows `region` of the picture at any size, on a canvas like the screen.
  void paint(const cv::Mat3b& source, cv::Rect region, cv::Mat3b& canvas) const;

 private:
  [[nodiscard]] double scale_to_fit(cv::Size2d size) const;
  void keep_in_view();

  cv::Size picture_{1, 1};
  cv::Size screen_{1, 1};
  cv::Point2d centre_;  // in the picture
  double scale_ = 1;    // screen pixels for one of the picture
  cv::Rect2d fitted_;   // empty after a zoom or a pan
};

}  // namespace facesketch::plugin
