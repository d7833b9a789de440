// SPDX-License-Identifier: GPL-3.0-or-later
// The default matcher: edge directions in a head of common shape, with the differences that are
// usual between a photo and its sketch played down, and each part free to move a little.
#pragma once

#include "core/search/matchers/matcher.h"

namespace facesketch {

std::shared_ptr<const Matcher> make_best_matcher(const Model& model);

// Adds three means and one small filter, which is pooled over every cell of every pair. None of
// them holds anything of one sitter, so a shareable model has them too.
void train_best_matcher(const Frame& frame, const FramedPictures& pairs, const Progress& progress,
                        Archive& statistics);

}  // namespace facesketch
