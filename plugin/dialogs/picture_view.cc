// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/picture_view.h"

#include <algorithm>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

constexpr double kReach = 10;  // of the pointer, in screen pixels
constexpr double kLeastDrag = 3;
constexpr double kClosestEyes = 2;  // pixels of the picture
constexpr double kFaceReach = 2;    // eye distances
constexpr int kSmallestLevel = 256;
constexpr double kZoomStep = std::numbers::sqrt2;
constexpr double kHeadWidth = 4.6;  // in eye distances, with some room about it

// Strokes the path over a dark outline, so that it shows on paper and on any photo.
void stroke_outlined(cairo_t* cairo, bool bold) {
  cairo_set_source_rgba(cairo, 0, 0, 0, 0.5);
  cairo_set_line_width(cairo, bold ? 3.5 : 2.5);
  cairo_stroke_preserve(cairo);
  cairo_set_source_rgb(cairo, 1, bold ? 0.5 : 1, bold ? 0 : 1);
  cairo_set_line_width(cairo, bold ? 2 : 1);
  cairo_stroke(cairo);
}

// 1 for a mouse.
template <typename Event>
float pressure_of(const Event& event) {
  double pressure = 1;
  gdk_event_get_axis(reinterpret_cast<const GdkEvent*>(&event), GDK_AXIS_PRESSURE, &pressure);
  return static_cast<float>(std::round(100 * std::clamp(pressure, 0.0, 1.0)) / 100);
}

}  // namespace

GtkWidget* PictureView::widget(cv::Size size) {
  area_ = gtk_drawing_area_new();
  gtk_widget_set_size_request(area_, size.width, size.height);
  gtk_widget_add_events(area_, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                   GDK_POINTER_MOTION_MASK | GDK_SCROLL_MASK);
  listen_to_tablets(area_);
  viewport_.set_screen(size);
  on_draw(area_, [this](cairo_t* cairo) { draw(cairo); });
  on_event<GtkAllocation>(area_, "size-allocate", [this](const GtkAllocation& given) {
    if (viewport_.screen() == cv::Size(given.width, given.height)) return;
    viewport_.set_screen({given.width, given.height});
    view_changed();
  });
  on_event<GdkEventButton>(area_, "button-press-event", [this](const GdkEventButton& event) {
    pressure_ = pressure_of(event);
    if (event.type == GDK_BUTTON_PRESS && event.button <= 2)
      press({event.x, event.y}, event.button);
  });
  on_event<GdkEventButton>(area_, "button-release-event", [this](const GdkEventButton& event) {
    release({event.x, event.y}, event.state);
  });
  on_event<GdkEventMotion>(area_, "motion-notify-event", [this](const GdkEventMotion& event) {
    pressure_ = pressure_of(event);
    move({event.x, event.y});
  });
  on_event<GdkEventScroll>(area_, "scroll-event", [this](const GdkEventScroll& event) {
    if (event.direction != GDK_SCROLL_UP && event.direction != GDK_SCROLL_DOWN) return;
    scroll({event.x, event.y}, event.direction == GDK_SCROLL_UP);
  });
  return area_;
}

GtkWidget* PictureView::zoom_buttons() {
  const auto zoom = [this](double factor) {
    viewport_.zoom(factor, viewport_.screen_centre());
    view_changed();
  };
  return row({icon_button(GIMP_ICON_ZOOM_OUT, _("Zoom out"), [=] { zoom(1 / kZoomStep); }),
              icon_button(GIMP_ICON_ZOOM_IN, _("Zoom in"), [=] { zoom(kZoomStep); }),
              icon_button(GIMP_ICON_ZOOM_ORIGINAL, _("Show the actual pixels"),
                          [zoom, this] { zoom(1 / viewport_.scale()); }),
              icon_button(GIMP_ICON_ZOOM_FIT_BEST, _("Show the whole layer"),
                          [this] {
                            viewport_.fit({});
                            view_changed();
                          }),
              icon_button(GIMP_ICON_CENTER, _("Show the face"), [this] { fit_chosen_faces(); })},
             0);
}

void PictureView::scroll(cv::Point2d pointer, bool up) {
  constexpr double kSitterStep = 1.06;
  if (mode_ == Mode::kSitter)
    return listeners_.sitter_moved({}, up ? kSitterStep : 1 / kSitterStep);
  viewport_.zoom(up ? kZoomStep : 1 / kZoomStep, pointer);
  view_changed();
}

void PictureView::show(const cv::Mat3b& picture, cv::Size size) {
  levels_.clear();
  if (!picture.empty()) levels_ = {picture};
  while (!levels_.empty() && std::min(levels_.back().cols, levels_.back().rows) > kSmallestLevel) {
    cv::Mat3b half;
    cv::resize(levels_.back(), half, {}, 0.5, 0.5, cv::INTER_AREA);
    levels_.push_back(half);
  }
  if (std::exchange(size_, size) != size || mode_ != Mode::kSitter) {
    viewport_.set_picture(picture.empty() ? cv::Size(1, 1) : size);
    drag_ = Drag::kNone;
  }
  first_eye_.reset();
  mark({});
}

void PictureView::show_result(const cv::Mat3b& result, cv::Rect region) {
  result_ = result;
  result_region_ = region;
  if (drag_ != Drag::kSitter) sitter_shift_ = {};
  gtk_widget_queue_draw(area_);
}

void PictureView::compare(bool side_by_side) {
  divider_ = side_by_side ? std::optional(0.5) : std::nullopt;
  gtk_widget_queue_draw(area_);
}

void PictureView::set_mode(Mode mode) {
  mode_ = mode;
  if (mode == Mode::kSitter) viewport_.fit({});
  gtk_widget_queue_draw(area_);
}

void PictureView::mark(std::vector<Eyes> chosen, std::vector<Eyes> found) {
  chosen_ = std::move(chosen);
  found_ = std::move(found);
  gtk_widget_queue_draw(area_);
}

void PictureView::fit_chosen_faces() {
  cv::Rect2d heads;
  for (const Eyes& eyes : chosen_) heads |= around_head(eyes, kHeadWidth);
  viewport_.fit(heads);
  view_changed();
}

void PictureView::view_changed() {
  gtk_widget_queue_draw(area_);
  listeners_.view_changed();
}

void PictureView::draw(cairo_t* cairo) const {
  cv::Mat3b canvas(viewport_.screen(), cv::Vec3b::all(96));
  if (!levels_.empty()) {
    const int halvings =
        std::clamp(cvFloor(-std::log2(viewport_.scale() * size_.width / levels_.front().cols)), 0,
                   static_cast<int>(levels_.size()) - 1);
    viewport_.paint(levels_[halvings], {{}, size_}, canvas);
  }
  const int divider = cvRound(divider_.value_or(0) * canvas.cols);
  if (!result_.empty() && divider < canvas.cols) {
    cv::Mat3b after = canvas.clone();
    if (sitter_shift_ != cv::Point2d()) viewport_.paint(result_({0, 0, 1, 1}), {{}, size_}, after);
    viewport_.paint(result_, result_region_ + cv::Point(sitter_shift_ / viewport_.scale()), after);
    after.colRange(divider, canvas.cols).copyTo(canvas.colRange(divider, canvas.cols));
  }
  gdk_cairo_set_source_pixbuf(cairo, pixbuf_of(canvas).get(), 0, 0);
  cairo_paint(cairo);
  if (divider_) {
    cairo_move_to(cairo, divider + 0.5, 0);
    cairo_rel_line_to(cairo, 0, canvas.rows);
    stroke_outlined(cairo, false);
  }
  if (mode_ == Mode::kBrush) draw_brush(cairo);
  if (mode_ == Mode::kMarkers) draw_markers(cairo);
}

void PictureView::draw_brush(cairo_t* cairo) const {
  for (const cv::Point2f& point : brushed_.points)
    cairo_line_to(cairo, viewport_.on_screen(point).x, viewport_.on_screen(point).y);
  cairo_set_source_rgba(cairo, 1, 0.5, 0, 0.4);
  cairo_set_line_width(cairo, 2 * brush_radius_);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cairo);
  cairo_arc(cairo, pointer_.x, pointer_.y, brush_radius_, 0, 2 * std::numbers::pi);
  stroke_outlined(cairo, false);
}

void PictureView::draw_markers(cairo_t* cairo) const {
  const auto ring = [&](cv::Point2f eye, double radius, bool bold) {
    const cv::Point2d centre = viewport_.on_screen(eye);
    cairo_arc(cairo, centre.x + 0.5, centre.y + 0.5, radius, 0, 2 * std::numbers::pi);
    stroke_outlined(cairo, bold);
  };
  const auto rings = [&](const Eyes& eyes, bool bold) {
    const double radius = std::clamp(0.12 * eye_distance(eyes) * viewport_.scale(), 3.0, kReach);
    ring(eyes.left, radius, bold);
    ring(eyes.right, radius, bold);
  };
  if (drag_ == Drag::kEye) return rings(dragged_, true);
  for (const Eyes& eyes : found_) rings(eyes, false);
  for (const Eyes& eyes : chosen_) rings(eyes, true);
  if (first_eye_) ring(*first_eye_, kReach / 2, true);
}

bool PictureView::grab_marker(cv::Point2d pointer) {
  double nearest = kReach + 2;
  dragged_eye_ = nullptr;
  for (const Eyes& eyes : chosen_) {
    for (const auto eye : {&Eyes::left, &Eyes::right}) {
      const double distance = cv::norm(viewport_.on_screen(eyes.*eye) - pointer);
      if (distance >= nearest) continue;
      nearest = distance;
      dragged_ = eyes;
      dragged_eye_ = eye;
    }
  }
  return dragged_eye_ != nullptr;
}

bool PictureView::on_divider(cv::Point2d pointer) const {
  return divider_ && std::abs(*divider_ * viewport_.screen().width - pointer.x) < kReach;
}

cv::Point2f PictureView::inside_picture(cv::Point2d pointer) const {
  const cv::Point2d point = viewport_.in_picture(pointer);
  const auto tidy = [](double value, int size) {
    return static_cast<float>(std::round(10 * std::clamp(value, 0.0, size - 1.0)) / 10);
  };
  return {tidy(point.x, size_.width), tidy(point.y, size_.height)};
}

void PictureView::press(cv::Point2d pointer, unsigned button) {
  if (levels_.empty()) return;
  pointer_ = pointer;
  drag_ = !grab_marker(pointer) && on_divider(pointer) ? Drag::kDivider : Drag::kClick;
  if (mode_ == Mode::kBrush) drag_ = Drag::kBrush;
  if (mode_ == Mode::kSitter) drag_ = Drag::kSitter;
  if (button == 2) drag_ = Drag::kPan;
  if (drag_ == Drag::kBrush) brush(pointer);
}

void PictureView::brush(cv::Point2d pointer) {
  if (!brushed_.points.empty() &&
      cv::norm(pointer - viewport_.on_screen(brushed_.points.back())) < brush_radius_ / 3)
    return;
  brushed_.radius = static_cast<float>(brush_radius_ / viewport_.scale());
  brushed_.points.push_back(inside_picture(pointer));
  brushed_.pressures.push_back(pressure_);
}

void PictureView::move(cv::Point2d pointer) {
  if (drag_ == Drag::kNone && mode_ != Mode::kBrush) {
    const GdkCursorType shape = mode_ == Mode::kSitter || grab_marker(pointer) ? GDK_FLEUR
                                : on_divider(pointer) ? GDK_SB_H_DOUBLE_ARROW
                                : chosen_.empty()     ? GDK_CROSSHAIR
                                                      : GDK_LEFT_PTR;
    return set_cursor(area_, shape);
  }
  // A press is a click until the pointer has clearly moved.
  if (drag_ == Drag::kClick) {
    if (cv::norm(pointer - pointer_) < kLeastDrag) return;
    drag_ = dragged_eye_ != nullptr ? Drag::kEye : Drag::kPan;
  }
  if (drag_ == Drag::kBrush) brush(pointer);
  if (drag_ == Drag::kSitter) sitter_shift_ += pointer - pointer_;
  if (drag_ == Drag::kEye) dragged_.*dragged_eye_ = inside_picture(pointer);
  if (drag_ == Drag::kDivider)
    divider_ = std::clamp(pointer.x / viewport_.screen().width, 0.0, 1.0);
  if (drag_ == Drag::kPan) {
    viewport_.pan(pointer - pointer_);
    listeners_.view_changed();
  }
  pointer_ = pointer;
  gtk_widget_queue_draw(area_);
}

void PictureView::release(cv::Point2d pointer, unsigned modifiers) {
  const Drag drag = std::exchange(drag_, Drag::kNone);
  gtk_widget_queue_draw(area_);
  if (drag == Drag::kBrush) {
    if (std::ranges::min(brushed_.pressures) == 1) brushed_.pressures.clear();
    listeners_.brushed(std::exchange(brushed_, {}));
  }
  if (drag == Drag::kSitter) listeners_.sitter_moved(sitter_shift_ / viewport_.scale(), 1);
  if (drag == Drag::kClick) click(inside_picture(pointer), modifiers);
  if (drag == Drag::kEye && eye_distance(dragged_) >= kClosestEyes) {
    std::ranges::replace_if(
        chosen_, [&](const Eyes& eyes) { return same_face(eyes, dragged_); }, dragged_);
    listeners_.eyes_placed(dragged_);
  }
}

void PictureView::click(cv::Point2f point, unsigned modifiers) {
  // From the middle of a face, in its eye distances.
  const auto distance = [&](const Eyes& eyes) {
    return cv::norm(point - between(eyes)) / eye_distance(eyes);
  };
  const auto nearest = std::ranges::min_element(found_, {}, distance);
  if (nearest != found_.end() && distance(*nearest) < kFaceReach) {
    return listeners_.face_clicked(static_cast<int>(nearest - found_.begin()), modifiers);
  }
  if (std::ranges::any_of(chosen_, [&](const Eyes& eyes) { return distance(eyes) < kFaceReach; }))
    return;
  if (!first_eye_ || cv::norm(point - *first_eye_) < kClosestEyes) {
    first_eye_ = point;
    return;
  }
  const Eyes eyes = point.x < first_eye_->x ? Eyes{point, *first_eye_} : Eyes{*first_eye_, point};
  first_eye_.reset();
  chosen_.push_back(eyes);
  listeners_.eyes_placed(eyes);
}

}  // namespace facesketch::plugin
