// SPDX-License-Identifier: GPL-3.0-or-later
// One direction of a model, made ready for use.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/model/model.h"

namespace facesketch {

// Making one takes some milliseconds, so share it between pictures; any threads may use it at once.
class Synthesiser {
 public:
  Synthesiser(Model model, Direction direction);

  [[nodiscard]] const Model& model() const;
  [[nodiscard]] Direction direction() const;
};

// Initial estimate plus detail for a picture that is already in the model's frame: the papers'
// pseudo-sketch or pseudo-photo. The training pair numbered `leave_out` lends no patch.
cv::Mat1b synthesise_in_frame(const Synthesiser& synthesiser, const cv::Mat3b& picture,
                              const ConvertOptions& options = {}, int leave_out = -1);

}  // namespace facesketch
