// SPDX-License-Identifier: GPL-3.0-or-later
// Generated people for tests: quick to draw, and each unlike the others.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/model/model.h"
#include "core/training/pairs_loading.h"

namespace facesketch {

// Both are in the frame of cartoon_model. The sketch is in outline, by an unsteady hand.
cv::Mat3b cartoon_photo(int person);
cv::Mat3b cartoon_sketch(int person);

// Both hold people from 1000 up.
TrainingSet cartoon_pairs(int pairs);
Model cartoon_model(int pairs, bool shareable = false);

}  // namespace facesketch
