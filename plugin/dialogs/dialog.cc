// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/dialog.h"

#include "core/base/error.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

Dialog::Dialog(const Call& call, const char* title, const char* ok_label)
    : settings_(call.settings),
      window_(call.new_dialog(title, ok_label)),
      bar_(gtk_progress_bar_new()) {
  g_object_set(bar_, "show-text", TRUE, "no-show-all", TRUE, nullptr);
  gtk_dialog_set_default_response(GTK_DIALOG(window_), GTK_RESPONSE_OK);
  on(window_, "response", [this] { stop_asked_ = true; });
  // Closing the window counts as a response, and the destructor alone destroys it.
  on_argument(window_, "delete-event", [](void*) {});
}

Dialog::~Dialog() {
  settings_.forget_watchers();
  gtk_widget_destroy(window_);
  gdk_display_flush(gdk_display_get_default());
}

void Dialog::fill(GtkWidget* content) {
  content_ = content;
  GtkWidget* page = growing(column({growing(content), bar_}, 12));
  // GIMP 3's dialogs have a margin already.
  gtk_container_set_border_width(GTK_CONTAINER(page), GIMP_MAJOR_VERSION < 3 ? 12 : 3);
  pack(gtk_dialog_get_content_area(GTK_DIALOG(window_)), page);
  gtk_widget_show_all(page);
}

void Dialog::allow_ok(bool allowed) {
  ok_allowed_ = allowed;
  gtk_dialog_set_response_sensitive(GTK_DIALOG(window_), GTK_RESPONSE_OK, allowed && !working_);
}

GtkWidget* Dialog::cancel_button() const {
  return gtk_dialog_get_widget_for_response(GTK_DIALOG(window_), GTK_RESPONSE_CANCEL);
}

void Dialog::label_cancel(const char* label) {
  gtk_button_set_label(GTK_BUTTON(cancel_button()), label);
}

void Dialog::wait_for_ok() {
  if (!run_dialog(window_)) throw Error(Fault::kCancelled, {});
}

void Dialog::set_working(bool working) {
  working_ = working;
  stop_asked_ = false;
  gtk_widget_set_sensitive(content_, !working);
  gtk_widget_set_visible(bar_, working);
  allow_ok(ok_allowed_);
  // No other button, such as Reset, may change the settings under the job.
  (working ? gtk_grab_add : gtk_grab_remove)(cancel_button());
}

// The job stays on this thread, where it may call libgimp, and lets GTK run whenever it reports.
bool Dialog::work(const std::function<void(const Progress&)>& job) {
  const Progress progress([this](double done, const std::string& stage) {
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar_), done);
    gtk_progress_bar_set_text(GTK_PROGRESS_BAR(bar_), stage.c_str());
    while (gtk_events_pending() != FALSE) gtk_main_iteration();
    if (stop_asked_) throw Error(Fault::kCancelled, {});
  });
  std::exception_ptr failure;
  set_working(true);
  try {
    progress.report(0, " ");
    job(progress);
  } catch (...) {
    failure = std::current_exception();
  }
  set_working(false);
  return !failure || guarded([&] { std::rethrow_exception(failure); }, window_);
}

}  // namespace facesketch::plugin
