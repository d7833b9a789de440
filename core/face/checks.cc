// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/checks.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

void check_placed_eyes(const Eyes& eyes, cv::Size picture) {
  constexpr double kLeastEyeDistance = 3;
  const cv::Rect2f bounds(cv::Point2f(-0.5F, -0.5F), cv::Size2f(picture));
  if (!bounds.contains(eyes.left) || !bounds.contains(eyes.right)) {
    throw Error(Fault::kUnsuited, format(_("The eyes must lie inside the picture, which is %d×%d."),
                                         picture.width, picture.height));
  }
  if (eye_distance(eyes) < kLeastEyeDistance) {
    throw Error(Fault::kUnsuited,
                format(_("The eyes must be at least %g pixels apart."), kLeastEyeDistance));
  }
}

void check_could_show_a_face(const cv::Mat3b& picture) {
  constexpr int kLeastSide = 8;
  if (std::min(picture.cols, picture.rows) < kLeastSide) {
    throw Error(Fault::kUnsuited, format(_("The picture is %d×%d, too small to show anything."),
                                         picture.cols, picture.rows));
  }
  const cv::Vec3b first = picture(0, 0);
  if (std::all_of(picture.begin(), picture.end(),
                  [&](const cv::Vec3b& pixel) { return pixel == first; })) {
    throw Error(Fault::kUnsuited, _("The picture is one flat colour, so it shows nothing."));
  }
}

}  // namespace facesketch
