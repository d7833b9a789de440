// SPDX-License-Identifier: GPL-3.0-or-later
// A picture to zoom and pan, with markers on the eyes and perhaps a result over it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/subject/touch_up.h"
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
    // These are in the picture's pixels.
    std::function<void(const TouchUp&)> brushed{};
    std::function<void(cv::Point2d by, double factor)> sitter_moved{};
  };

  // What a drag with the first button does. The middle one always pans.
  enum class Mode { kMarkers, kBrush, kSitter };

  explicit PictureView(Listeners listeners) : listeners_(std::move(listeners)) {}

  // Makes the widget; to be called once.
  GtkWidget* widget(cv::Size size);
  GtkWidget* zoom_buttons();

  // Starts afresh. The picture may be empty.
  void show(const cv::Mat3b& picture) { show(picture, picture.size()); }

  // The same with a reduced copy of a picture of that size. The view stays while the sitter is
  // moved.
  void show(const cv::Mat3b& picture, cv::Size size);

  // Lays `result` over `region` of the picture; an empty one takes it away.
  void show_result(const cv::Mat3b& result, cv::Rect region);
  void compare(bool side_by_side);

  void set_mode(Mode mode);
  void set_brush_radius(double screen_pixels) { brush_radius_ = screen_pixels; }

  // The `chosen` faces get bold markers, and the others that were `found` faint ones.
  void mark(std::vector<Eyes> chosen, std::vector<Eyes> found = {});
  void fit_chosen_faces();

  [[nodiscard]] View view() const { return viewport_.view(); }

 private:
  enum class Drag { kNone, kClick, kPan, kDivider, kEye, kBrush, kSitter };

  void draw(cairo_t* cairo) const;
  void draw_markers(cairo_t* cairo) const;
  void draw_brush(cairo_t* cairo) const;
  void press(cv::Point2d pointer, unsigned button);
  void move(cv::Point2d pointer);
  void release(cv::Point2d pointer, unsigned modifiers);
  void click(cv::Point2f point, unsigned modifiers);
  void scroll(cv::Point2d pointer, bool up);
  void brush(cv::Point2d pointer);
  void view_changed();
  bool grab_marker(cv::Point2d pointer);
  [[nodiscard]] bool on_divider(cv::Point2d pointer) const;
  [[nodiscard]] cv::Point2f inside_picture(cv::Point2d pointer) const;

  Listeners listeners_;
  GtkWidget* area_ = nullptr;
  Viewport viewport_;
  std::vector<cv::Mat3b> levels_;  // the picture, then each half as large
  cv::Size size_;
  cv::Mat3b result_;
  cv::Rect result_region_;
  std::optional<double> divider_;  // as a share of the width; the picture is to its left
  std::vector<Eyes> chosen_;
  std::vector<Eyes> found_;
  std::optional<cv::Point2f> first_eye_;  // while the second is yet to be clicked

  Drag drag_ = Drag::kNone;
  cv::Point2d pointer_;
  Mode mode_ = Mode::kMarkers;
  double brush_radius_ = 0;
  float pressure_ = 1;
  TouchUp brushed_;
  cv::Point2d sitter_shift_;  // so far, on the screen
  Eyes dragged_;
  cv::Point2f Eyes::*dragged_eye_ = nullptr;
};

}  // namespace facesketch::plugin
