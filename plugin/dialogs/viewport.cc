// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/viewport.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"

namespace facesketch::plugin {
namespace {

constexpr double kLargestScale = 8;
const cv::Point2d kHalfPixel(0.5, 0.5);

}  // namespace

cv::Rect2d around_head(const Eyes& eyes, double width) {
  const cv::Size2d size = cv::Size2d(1, 1.25) * (width * eye_distance(eyes));
  const cv::Point2d middle = between(eyes);
  return {middle - cv::Point2d(0.5 * size.width, 0.45 * size.height), size};
}

void Viewport::set_picture(cv::Size size) {
  picture_ = size;
  fit({{}, cv::Size2d(size)});
}

void Viewport::set_screen(cv::Size size) {
  screen_ = size;
  if (!fitted_.empty()) fit(fitted_);
  keep_in_view();
}

double Viewport::scale_to_fit(cv::Size2d size) const {
  return std::min({screen_.width / size.width, screen_.height / size.height, kLargestScale});
}

void Viewport::fit(cv::Rect2d region) {
  const cv::Rect2d whole({}, cv::Size2d(picture_));
  fitted_ = (region & whole).empty() ? whole : region & whole;
  scale_ = scale_to_fit(fitted_.size());
  centre_ = (fitted_.tl() + fitted_.br()) / 2 - kHalfPixel;
  keep_in_view();
}

void Viewport::zoom(double factor, cv::Point2d about_on_screen) {
  const cv::Point2d about = in_picture(about_on_screen);
  scale_ = std::clamp(scale_ * factor, std::min(1.0, scale_to_fit(picture_)), kLargestScale);
  pan(about_on_screen - on_screen(about));
}

void Viewport::pan(cv::Point2d on_screen) {
  fitted_ = {};
  centre_ -= on_screen / scale_;
  keep_in_view();
}

// A picture smaller than the screen is centred, and a larger one leaves no margin.
void Viewport::keep_in_view() {
  const auto kept = [this](double centre, int picture, int screen) {
    const double margin = std::min(screen / scale_, 1.0 * picture) / 2;
    return std::clamp(centre + 0.5, margin, picture - margin) - 0.5;
  };
  centre_ = {kept(centre_.x, picture_.width, screen_.width),
             kept(centre_.y, picture_.height, screen_.height)};
}

cv::Point2d Viewport::screen_centre() const {
  return cv::Point2d(screen_.width, screen_.height) / 2 - kHalfPixel;
}

cv::Point2d Viewport::on_screen(cv::Point2d in_picture) const {
  return (in_picture - centre_) * scale_ + screen_centre();
}

cv::Point2d Viewport::in_picture(cv::Point2d on_screen) const {
  return (on_screen - screen_centre()) / scale_ + centre_;
}

View Viewport::view() const {
  const cv::Point2d first = in_picture(-kHalfPixel) + kHalfPixel;
  const cv::Point2d last = first + cv::Point2d(screen_.width, screen_.height) / scale_;
  const cv::Rect region = cv::Rect(cv::Point(cvFloor(first.x), cvFloor(first.y)),
                                   cv::Point(cvCeil(last.x), cvCeil(last.y))) &
                          cv::Rect({}, picture_);
  return {region, scaled(region.size(), std::min(scale_, 1.0))};
}

void Viewport::paint(const cv::Mat3b& source, cv::Rect region, cv::Mat3b& canvas) const {
  const cv::Point2d step(scale_ * region.width / source.cols, scale_ * region.height / source.rows);
  const cv::Point2d corner = on_screen(cv::Point2d(region.tl()) - kHalfPixel) + kHalfPixel;
  const cv::Rect covered =
      cv::Rect(corner, corner + cv::Point2d(region.width, region.height) * scale_) &
      cv::Rect({}, canvas.size());
  if (covered.empty()) return;
  const cv::Point2d first = corner - cv::Point2d(covered.tl()) + step / 2 - kHalfPixel;
  // What was rendered for this very view is not blurred by a shift of half a pixel.
  const bool exact = std::abs(step.x - 1) * source.cols < 1 || step.x >= 3;
  cv::warpAffine(source, canvas(covered), cv::Matx23d(step.x, 0, first.x, 0, step.y, first.y),
                 covered.size(), exact ? cv::INTER_NEAREST : cv::INTER_LINEAR,
                 cv::BORDER_REPLICATE);
}

}  // namespace facesketch::plugin
