// SPDX-License-Identifier: GPL-3.0-or-later
// Revising one sitter: skin, hair and beard; then the shape; then glasses.
#pragma once

#include "core/base/memo.h"
#include "core/revise/sitter.h"

namespace facesketch::revise {

// It keeps what the next revision can use again, so that a scale costs only the bending. It is for
// one thread at a time.
class Reviser {
 public:
  explicit Reviser(Sitter sitter);

  [[nodiscard]] const Sitter& sitter() const { return sitter_; }

  // Of the picture's size, over white.
  cv::Mat3b picture(const Revision& revision);

  // The same, with alpha if the picture has any.
  cv::Mat picture_with_alpha(const Revision& revision);

 private:
  struct Groomed {
    cv::Mat3b picture;
    cv::Mat1f matte;
  };

  const Groomed& groomed(const Revision& revision);

  Sitter sitter_;
  cv::Mat backdrop_;
  Memo<Revision, Groomed> groomed_;
};

}  // namespace facesketch::revise
