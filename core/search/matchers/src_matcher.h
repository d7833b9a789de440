// SPDX-License-Identifier: GPL-3.0-or-later
// Wright et al.'s sparse representation classifier, on pseudo-sketches as Wang et al. use it.
#pragma once

#include "core/search/matchers/matcher.h"

namespace facesketch {

std::shared_ptr<const Matcher> make_src_matcher(const Model& model);

// Codes `probe` sparsely by the rows of `gallery`, and gives for each how much shorter the residual
// is with that row's part of the code alone than with none. All have unit length.
std::vector<float> sparse_scores(const cv::Mat1f& probe, const cv::Mat1f& gallery);

}  // namespace facesketch
