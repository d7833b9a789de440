// SPDX-License-Identifier: GPL-3.0-or-later
// A picture to zoom and pan, with markers on the eyes and perhaps a result over it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plugin/dialogs/toolkit.h"
#include "plugin/dialogs/viewport.h"

namespace facesketch::plugin {

class PictureView {
 public:
  struct Listeners {
    // A marker was dragged or, away from any face, two points were clicked.
    std::function<void(const Eyes&)> eyes_placed;
    std::function<void(int index_in_found, unsigned modifiers)> face_clicked = [](int, unsigned) {};
    std::function<void()> view_changed = [] {};
    // In the picture's pixels.
    std::function<void(const std::vector<cv::Point2f>&, float radius)> brushed{};
  };

  explicit PictureView(Listeners listeners) : listeners_(std::move(listeners)) {}

  // Makes the widget; to be called once.
  GtkWidget* widget(cv::Size size);
  GtkWidget* zoom_buttons();

  // Starts afresh. The picture may be empty.
  void show(const cv::Mat3b& picture);

  // Lays `result` over `region` of the picture; an empty one takes it away.
  void show_result(const cv::Mat3b& result, cv::Rect region);
  void compare(bool side_by_side);

  // While it is on, a drag is a brush stroke, and the middle button still pans.
  void use_brush(bool on);

  // The `chosen` faces get bold markers, and the others that were `found` faint ones.
  void mark(std::vector<Eyes> chosen, std::vector<Eyes> found = {});
  void fit_chosen_faces();

  [[nodiscard]] View view() const { return viewport_.view(); }

 private:
  enum class Drag { kNone, kClick, kPan, kDivider, kEye, kBrush };

  void draw(cairo_t* cairo) const;
  void draw_markers(cairo_t* cairo) const;
  void draw_brush(cairo_t* cairo) const;
  void press(cv::Point2d pointer, unsigned button);
  void move(cv::Point2d pointer);
  void release(cv::Point2d pointer, unsigned modifiers);
  void click(cv::Point2f point, unsigned modifiers);
  void view_changed();
  bool grab_marker(cv::Point2d pointer);
  [[nodiscard]] bool on_divider(cv::Point2d pointer) const;
  [[nodiscard]] cv::Point2f inside_picture(cv::Point2d pointer) const;

  Listeners listeners_;
  GtkWidget* area_ = nullptr;
  Viewport viewport_;
  std::vector<cv::Mat3b> levels_;  // the picture, then each half as large
  cv::Mat3b result_;
  cv::Rect result_region_;
  std::optional<double> divider_;  // as a share of the width; the picture is to its left
  std::vector<Eyes> chosen_;
  std::vector<Eyes> found_;
  std::optional<cv::Point2f> first_eye_;  // while the second is yet to be clicked

  Drag drag_ = Drag::kNone;
  cv::Point2d pointer_;
  bool brush_ = false;
  std::vector<cv::Point2f> brushed_;
  Eyes dragged_;
  cv::Point2f Eyes::*dragged_eye_ = nullptr;
};

}  // namespace facesketch::plugin
