// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/register_path.h"

#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/image/warp.h"

namespace facesketch::plugin {

namespace {

constexpr size_t kNumbersInAnAnchor = 6;  // with its two handles

// GIMP measures from the corner of the first pixel, and we from its centre.
const cv::Point2f kHalfAPixel(0.5F, 0.5F);

std::array<cv::Point2f, 3> corners_of(cv::Size2f picture) {
  return {cv::Point2f(0, picture.height) - kHalfAPixel, -kHalfAPixel,
          cv::Point2f(picture.width, 0) - kHalfAPixel};
}

}  // namespace

std::string add_register(Image image, const cv::Matx23d& image_from_picture, cv::Size picture,
                         const std::string& earlier) {
  remove_register(image, earlier);
  std::vector<double> numbers;
  for (const cv::Point2f& corner : corners_of(picture)) {
    const cv::Point2f at = transformed(image_from_picture, corner) + kHalfAPixel;
    numbers.insert(numbers.end(), {at.x, at.y, at.x, at.y, at.x, at.y});
  }
  std::string name = format("Face Sketch register %08x", g_random_int());
  add_path_aside(image, name.c_str(), {numbers});
  return name;
}

void remove_register(Image image, const std::string& name) {
  const Item path = name.empty() ? kNoItem : path_named(image, name.c_str());
  if (path != kNoItem) remove_path(image, path);
}

std::optional<cv::Matx23d> read_register(Image image, const std::string& name, cv::Size picture) {
  const Item path = name.empty() || picture.empty() ? kNoItem : path_named(image, name.c_str());
  const std::vector<double> numbers =
      path != kNoItem ? first_stroke_of(path) : std::vector<double>();
  std::array<cv::Point2f, 3> now;
  if (numbers.size() != now.size() * kNumbersInAnAnchor) return std::nullopt;
  for (size_t i = 0; i < now.size(); ++i) {
    const double* anchor = &numbers[i * kNumbersInAnAnchor + 2];
    now[i] = cv::Point2f(cv::Point2d(anchor[0], anchor[1])) - kHalfAPixel;
  }
  const cv::Matx23d image_from_picture =
      cv::getAffineTransform(corners_of(picture).data(), now.data());
  constexpr double kMostScale = 1000;
  const double scale = scale_of(image_from_picture);
  return scale > 1 / kMostScale && scale < kMostScale ? std::optional(image_from_picture)
                                                      : std::nullopt;
}

}  // namespace facesketch::plugin
