// SPDX-License-Identifier: GPL-3.0-or-later
// One picture under revision, with drafts that keep up with a slider.
#pragma once

#include <mutex>

#include "core/revise/reviser.h"
#include "core/subject/input.h"

namespace facesketch::revise {

// Parts of the face frame to show: with a little room around the head, or filled by the face.
inline const cv::Rect2f kWholeHead(-2, -2.3F, 4, 5);
inline const cv::Rect2f kCloseUp(-1.5F, -1.5F, 3, 3.75F);

// How a draft is shown. None of this is in the result.
struct Showing {
  cv::Size room;  // that the area is fitted into
  cv::Rect2f area = kWholeHead;
  bool hair_blurred = false;
  bool as_photo = false;  // if it is a drawing
};

struct Draft {
  cv::Mat3b picture;
  bool drawn = false;
  Eyes eyes{};                                   // before the revision, in this picture
  std::array<cv::Point2f, kFeatures> handles{};  // likewise, but after it
};

// It keeps each step for as long as what that was made from stays the same. Any threads may call
// it, and take turns.
class Interview {
 public:
  explicit Interview(Input source) : source_(std::move(source)) {}

  // The other witnesses' pictures, for Origin::morph. Those without a face are passed over.
  void set_others(std::vector<cv::Mat3b> others);

  Draft draft(const ReviseOptions& options, const Showing& showing);

  // Of the source's size, over white.
  cv::Mat3b picture(const ReviseOptions& options);

 private:
  // The origin, the age and sex of an average face, and which set of other pictures.
  using Basis = std::tuple<Origin, int, Sex, int>;

  struct Subject {
    ChosenFace chosen;
    Sitter sitter;
  };

  struct Drafter {
    Basis basis;
    cv::Size room;
    cv::Rect2f area;
    bool as_photo;
    Reviser reviser;
  };

  [[nodiscard]] Basis basis_of(const ReviseOptions& options) const;
  [[nodiscard]] Subject find_subject(const Basis& basis) const;
  const Subject& subject(const Basis& basis);
  Reviser& drafter(const Basis& basis, const Showing& showing);

  std::mutex mutex_;
  Input source_;
  std::vector<cv::Mat3b> others_;
  int others_set_ = 0;
  Memo<Basis, Subject> subject_;
  Memo<Basis, Sitter> as_photo_;
  std::vector<Drafter> drafters_;  // the newest last
};

}  // namespace facesketch::revise
