// SPDX-License-Identifier: GPL-3.0-or-later
// The preview of a revision, in which features can be dragged.
#pragma once

#include "core/revise/interview.h"
#include "plugin/call/owned.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

class FaceView {
 public:
  struct Listener {
    std::function<void()> resized;
    std::function<void(int feature)> picked_up;
    std::function<void(int feature, cv::Point2f in_frame)> dragged;  // from where it was picked up
    std::function<void(cv::Point2f in_picture)> clicked;  // on a picture that is no draft
  };

  GtkWidget* widget(Listener listener);
  [[nodiscard]] cv::Size room() const { return room_; }

  void show(const revise::Draft& draft);

  // Whole, and with nothing to drag.
  void show(const cv::Mat3b& picture);

 private:
  void draw(cairo_t* cairo) const;
  void move_to(cv::Point2f pointer);
  [[nodiscard]] cv::Point2f corner() const;
  [[nodiscard]] int feature_at(cv::Point2f pointer) const;

  Listener listener_;
  GtkWidget* area_ = nullptr;
  cv::Size room_{400, 440};
  Owned<GdkPixbuf> pixbuf_;
  cv::Size shown_;
  cv::Size picture_;  // before it was fitted
  std::optional<revise::Draft> draft_;
  std::optional<cv::Point2f> pressed_at_;
  int pointed_ = -1;  // the feature
};

}  // namespace facesketch::plugin
