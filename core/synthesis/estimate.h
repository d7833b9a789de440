// SPDX-License-Identifier: GPL-3.0-or-later
// The initial estimate and the detail of a whole picture, on its coarse sheet.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/progress.h"
#include "core/synthesis/subject.h"
#include "core/synthesis/synthesiser.h"

namespace facesketch {

struct Estimate {
  std::vector<cv::Mat1b> initial;  // grey for a sketch; Y, Cr and Cb for a photo
  cv::Mat1b detail;                // kNeutral plus the change
};

// The wash of `drawn` everywhere, with each face of `subject` synthesised in its frame and faded
// in. The two are the same unless the background is drawn.
Estimate estimate(const Synthesiser& synthesiser, const Subject& subject, const Subject& drawn,
                  const Layout& layout, const Tuning& tuning, const Progress& progress);

}  // namespace facesketch
