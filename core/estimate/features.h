// SPDX-License-Identifier: GPL-3.0-or-later
// What a model is shown of a picture.
#pragma once

#include "core/model/presets.h"
#include "core/subject/scene.h"

namespace facesketch {

SceneKind scene_kind(const Preset& preset, Direction direction);

// A picture that is cropped as the frame is.
MaskedTone analyse_in_frame(const cv::Mat3b& picture, const Frame& frame, SceneKind kind);

// What patches are matched on: the tone, and if the preset has them its locally normalised edges,
// which are alike in soft and in harsh light.
cv::Mat match_features(const MaskedTone& masked, const Preset& preset);

}  // namespace facesketch
