// SPDX-License-Identifier: GPL-3.0-or-later
// Where a neck and shoulders belong below a drawn face. Many sketches end at the chin.
#pragma once

#include "core/subject/scene.h"

namespace facesketch {

// Masks of a sheet.
struct Bust {
  cv::Mat1b oval;
  cv::Mat1b neck;  // it reaches up behind the oval
  cv::Mat1b shoulders;
};

Bust bust_of(const FaceParts& face, cv::Size sheet);

// The logarithm of the necks' light against the cheeks', with the shadow of the chin.
cv::Mat1f neck_light(const Scene& scene);

}  // namespace facesketch
