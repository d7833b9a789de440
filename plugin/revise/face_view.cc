// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/face_view.h"

#include "core/image/filters.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

GtkWidget* FaceView::widget(Listener listener) {
  listener_ = std::move(listener);
  area_ = gtk_drawing_area_new();
  gtk_widget_set_size_request(area_, room_.width, room_.height);
  gtk_widget_add_events(area_, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                   GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
  on_draw(area_, [this](cairo_t* cairo) { draw(cairo); });
  on_event<GtkAllocation>(area_, "size-allocate", [this](const GtkAllocation& given) {
    const cv::Size room(given.width, given.height);
    if (std::exchange(room_, room) != room) listener_.resized();
  });
  on_event<GdkEventButton>(area_, "button-press-event", [this](const GdkEventButton& event) {
    if (event.type != GDK_BUTTON_PRESS || event.button != 1 || !pixbuf_) return;
    const cv::Point2f pointer = cv::Point2d(event.x, event.y);
    if (!draft_)
      return listener_.clicked(transformed(resizing(shown_, picture_), pointer - corner()));
    move_to(pointer);
    if (pointed_ < 0) return;
    pressed_at_ = pointer;
    listener_.picked_up(pointed_);
  });
  on_argument(area_, "button-release-event", [this](void*) { pressed_at_.reset(); });
  on_event<GdkEventMotion>(area_, "motion-notify-event", [this](const GdkEventMotion& event) {
    move_to(cv::Point2d(event.x, event.y));
  });
  on_argument(area_, "leave-notify-event", [this](void*) {
    if (!pressed_at_) pointed_ = -1;
    gtk_widget_queue_draw(area_);
  });
  return area_;
}

void FaceView::show(const revise::Draft& draft) {
  draft_ = draft;
  picture_ = shown_ = draft.picture.size();
  pixbuf_ = pixbuf_of(draft.picture);
  gtk_widget_queue_draw(area_);
}

void FaceView::show(const cv::Mat3b& picture) {
  show(revise::Draft{resized(picture, fitted_into(picture.size(), room_))});
  picture_ = picture.size();
  draft_.reset();
}

cv::Point2f FaceView::corner() const { return cv::Point(room_ - shown_) / 2; }

int FaceView::feature_at(cv::Point2f pointer) const {
  constexpr double kReach = 0.35;  // eye distances
  if (!draft_) return -1;
  const auto distance = [&](cv::Point2f handle) { return cv::norm(handle + corner() - pointer); };
  const auto* nearest = std::ranges::min_element(draft_->handles, {}, distance);
  return distance(*nearest) < kReach * eye_distance(draft_->eyes)
             ? static_cast<int>(nearest - draft_->handles.begin())
             : -1;
}

void FaceView::move_to(cv::Point2f pointer) {
  if (pressed_at_ && draft_) {
    const cv::Matx23d frame_from_draft = transform_between(draft_->eyes, revise::kFrameEyes);
    listener_.dragged(pointed_, transformed(frame_from_draft, pointer) -
                                    transformed(frame_from_draft, *pressed_at_));
  } else if (feature_at(pointer) != pointed_) {
    pointed_ = feature_at(pointer);
    set_cursor(area_, pointed_ < 0 ? GDK_LEFT_PTR : GDK_FLEUR);
    gtk_widget_queue_draw(area_);
  }
}

// The handles show only under the pointer, as they would distract the witness.
void FaceView::draw(cairo_t* cairo) const {
  cairo_set_source_rgb(cairo, 0.5, 0.5, 0.5);
  cairo_paint(cairo);
  if (!pixbuf_) return;
  cairo_translate(cairo, corner().x, corner().y);
  gdk_cairo_set_source_pixbuf(cairo, pixbuf_.get(), 0, 0);
  cairo_paint(cairo);
  if (!draft_ || pointed_ < 0) return;
  cairo_set_source_rgb(cairo, 1, 0.5, 0);
  for (int i = 0; i < revise::kFeatures; ++i) {
    cairo_arc(cairo, draft_->handles[i].x, draft_->handles[i].y, i == pointed_ ? 5 : 2.5, 0,
              2 * G_PI);
    cairo_fill(cairo);
  }
}

}  // namespace facesketch::plugin
