// SPDX-License-Identifier: GPL-3.0-or-later
// Face embeddings: numbers that lie near each other for one person. Each is one row, and sees no
// colour, as a drawing has none.
#pragma once

#include "core/face/faces.h"

namespace facesketch {

inline constexpr int kEmbeddingLength = 1024;
inline constexpr int kDlibLength = 128;

// By HSE's MobileNet, from the brows to the chin. It is of unit length.
cv::Mat1f embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored = false);

// Otherwise that is done at its first use.
void load_embedding_network();

// By dlib's ResNet, which indexes of format 2 hold. The face has landmarks.
cv::Mat1f dlib_embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored = false);

}  // namespace facesketch
