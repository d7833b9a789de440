// SPDX-License-Identifier: GPL-3.0-or-later
// One person of a drawing, upright and at the scale that the photo network was trained at.
#pragma once

#include "core/subject/scene.h"

namespace facesketch {

inline constexpr float kPlateEyeDistance = 80;  // pixels

struct Plate {
  cv::Matx23d from_sheet;  // the scene's fine one
  Eyes eyes;
  cv::Mat1b cheeks{};  // 255 where the skin is to have the colour that is described
  cv::Mat1b face{};    // these four are 255 on that part, and the last three 0 without landmarks
  cv::Mat1b eyes_and_brows{};
  cv::Mat1b nose{};
  cv::Mat1b lips{};         // without the gap between them
  cv::Mat1b featureless{};  // 255 on the forehead, cheeks and chin; empty without landmarks
  cv::Mat1f darkness{};     // 0 on bare paper, and 1 on the head's darkest marks
  cv::Mat1b territory{};    // 255 where the drawing is this person's, falling to 0 at the far edges
  cv::Mat3b brushed{};      // as in the scene; may be empty

  // Sets the mask wherever a part was brushed.
  void add_brushed(cv::Mat1b& mask) const;
};

// As `warp`, but by cubic interpolation unless it reduces.
cv::Mat sharply_warped(const cv::Mat& source, const cv::Matx23d& result_from_source, cv::Size size);

// Those who are to be shown, from the back to the front. A plate's sides are multiples of 32.
std::vector<Plate> plates_of(const Scene& scene);

}  // namespace facesketch
