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

// The wash of `drawn` everywhere, with each face of `scene` synthesised in its frame and faded
// in. The two are the same unless the background is drawn.
Estimate estimate(const Synthesiser& synthesiser, const Scene& scene, const Scene& drawn,
                  const Tuning& tuning, const Progress& progress);

}  // namespace facesketch
