// SPDX-License-Identifier: GPL-3.0-or-later
// Liu et al., section 4: kernel nonlinear discriminant analysis of sketches and pseudo-sketches.
#pragma once

#include "core/search/matchers/matcher.h"

namespace facesketch {

std::shared_ptr<const Matcher> make_knda_matcher(const Model& model);

// Adds nothing to a shareable model, since the kernel needs the training faces themselves.
void train_knda_matcher(const Model& model, const FramedPictures& pairs, const Progress& progress,
                        Archive& statistics);

}  // namespace facesketch
