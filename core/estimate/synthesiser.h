// SPDX-License-Identifier: GPL-3.0-or-later
// One direction of a model, made ready for use on faces in its frame.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "core/estimate/features.h"
#include "core/model/model.h"
#include "core/subject/scene.h"

namespace facesketch {

// Making one takes some milliseconds, so share it between pictures; any threads may use it at once.
class Synthesiser {
 public:
  Synthesiser(Model model, Direction direction);
  ~Synthesiser();
  Synthesiser(const Synthesiser&) = delete;
  Synthesiser& operator=(const Synthesiser&) = delete;

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] const Mapping& mapping() const { return model_.mapping(direction_); }

  // The wash as floats with the output's channels; the blank level if the preset has none.
  [[nodiscard]] cv::Mat wash(const MaskedTone& input) const;

  // What LLE adds to the wash to make the initial estimate, as floats with the output's channels.
  // The training pair numbered `leave_out` lends no patch.
  [[nodiscard]] cv::Mat residual(const MaskedTone& face, const Tuning& changes,
                                 int leave_out = -1) const;

  // What the dictionaries add to that, at the method's own strength.
  [[nodiscard]] cv::Mat1f detail(const MaskedTone& face, const Tuning& changes) const;

 private:
  struct Tools;
  Model model_;
  Direction direction_;
  std::unique_ptr<Tools> tools_;
};

// Initial estimate plus detail for a picture that is already in the model's frame: the papers'
// pseudo-sketch or pseudo-photo. The training pair numbered `leave_out` lends no patch.
cv::Mat1b synthesise_in_frame(const Synthesiser& synthesiser, const cv::Mat3b& picture,
                              int leave_out = -1);

}  // namespace facesketch
