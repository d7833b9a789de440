// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/messages.h"

#include "plugin/call/call.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

GtkWidget* new_message(GtkWidget* parent, GtkMessageType type, GtkButtonsType buttons,
                       const std::string& text) {
  GtkWindow* window = parent != nullptr ? GTK_WINDOW(gtk_widget_get_toplevel(parent)) : nullptr;
  GtkWidget* box =
      gtk_message_dialog_new(window, GTK_DIALOG_MODAL, type, buttons, "%s", text.c_str());
  gtk_window_set_title(GTK_WINDOW(box), "Face Sketch");
  return box;
}

int answer(GtkWidget* box) {
  const int response = gtk_dialog_run(GTK_DIALOG(box));
  gtk_widget_destroy(box);
  return response;
}

}  // namespace

bool guarded(const std::function<void()>& work, GtkWidget* parent) {
  const Outcome outcome = attempt(work);
  if (!outcome.message.empty()) {
    answer(new_message(parent, GTK_MESSAGE_ERROR, GTK_BUTTONS_OK, outcome.message));
  }
  return outcome.status == GIMP_PDB_SUCCESS;
}

bool confirm(GtkWidget* parent, const std::string& question, const char* action) {
  GtkWidget* box = new_message(parent, GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL, question);
  gtk_dialog_add_button(GTK_DIALOG(box), action, GTK_RESPONSE_ACCEPT);
  return answer(box) == GTK_RESPONSE_ACCEPT;
}

void show_summary(GtkWidget* parent, const std::string& headline, const std::string& details) {
  GtkWidget* box = new_message(parent, GTK_MESSAGE_INFO, GTK_BUTTONS_OK, headline);
  if (!details.empty()) {
    GtkWidget* view = gtk_text_view_new();
    g_object_set(view, "editable", FALSE, "cursor-visible", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                 "left-margin", 6, "right-margin", 6, "pixels-above-lines", 6, nullptr);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), details.c_str(), -1);
    GtkWidget* area = gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(box));
    GtkWidget* window = growing(scrolled(view, {520, 180}));
    pack(area, window);
    gtk_widget_show_all(window);
  }
  answer(box);
}

}  // namespace facesketch::plugin
