// SPDX-License-Identifier: GPL-3.0-or-later
// The initial estimate and the detail of a whole picture, on its coarse sheet.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/progress.h"
#include "core/estimate/synthesiser.h"
#include "core/subject/scene.h"

namespace facesketch {

struct Estimate {
  std::vector<cv::Mat1b> initial;  // grey for a sketch; Y, Cr and Cb for a photo
  cv::Mat1b detail;                // kNeutral plus the change
};

// The wash of all that is drawn, with some of the cast's faces, by number, synthesised in their
// frames and faded in.
Estimate estimate(const Synthesiser& synthesiser, const Scene& scene, const Tuning& tuning,
                  const std::vector<int>& faces);

}  // namespace facesketch
