// SPDX-License-Identifier: GPL-3.0-or-later
// Learning a dictionary from signals.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// The lasso code of each signal (a row), as a row.
cv::Mat1f codes_of(const cv::Mat1f& signals, const cv::Mat1f& atoms, double beta);

// Wang et al., equation 7: the atoms (rows of unit length) for which the signals (rows too) have
// the least |signal - code * atoms|^2 + beta * |code|_1. It alternates between codes and atoms.
cv::Mat1f learn_dictionary(const cv::Mat1f& signals, int atoms, double beta, int rounds);

}  // namespace facesketch
