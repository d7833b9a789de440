// SPDX-License-Identifier: GPL-3.0-or-later
// Fitting the curves of the wash (core/estimate/wash.h).
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/training/examples.h"

namespace facesketch {

// Least squares, with each curve kept smooth and like its neighbours in tone, so that it runs on
// sensibly where the examples say nothing.
cv::Mat1f fit_wash(const ExampleSet& set);

}  // namespace facesketch
