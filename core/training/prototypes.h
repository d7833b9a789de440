// SPDX-License-Identifier: GPL-3.0-or-later
// Replacing a mapping's exemplars by averages, so that a model can be shared without its sitters.
#pragma once

#include "core/model/model.h"

namespace facesketch {

inline constexpr int kLeastFacesAveraged = 8;

// Whether a mean in which each face has this weight draws on at least kLeastFacesAveraged of them,
// with none outweighing the rest.
bool is_average_of_many(const cv::Mat1f& weights);

// In each overlapping cell of the frame, the faces are split into groups of at least
// kLeastFacesAveraged that look alike there. Prototype i blends the means of every cell's group i.
void average_into_prototypes(Mapping& mapping, cv::Size frame);

}  // namespace facesketch
