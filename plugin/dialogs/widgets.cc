// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/widgets.h"

#include "core/base/text.h"
#include "plugin/dialogs/signals.h"

namespace facesketch::plugin {
namespace {

constexpr const char* kGrows = "facesketch-grows";

GtkWidget* box_of(GtkOrientation orientation, std::initializer_list<GtkWidget*> children,
                  int spacing) {
  GtkWidget* box = gtk_box_new(orientation, spacing);
  for (GtkWidget* child : children) pack(box, child);
  return box;
}

}  // namespace

GtkWidget* growing(GtkWidget* child) {
  g_object_set_data(G_OBJECT(child), kGrows, child);
  return child;
}

void pack(GtkWidget* box, GtkWidget* child) {
  const gboolean grows = g_object_get_data(G_OBJECT(child), kGrows) != nullptr;
  gtk_box_pack_start(GTK_BOX(box), child, grows, grows, 0);
}

GtkWidget* row(std::initializer_list<GtkWidget*> children, int spacing) {
  return box_of(GTK_ORIENTATION_HORIZONTAL, children, spacing);
}

GtkWidget* column(std::initializer_list<GtkWidget*> children, int spacing) {
  return box_of(GTK_ORIENTATION_VERTICAL, children, spacing);
}

GtkWidget* framed(const char* title, GtkWidget* child) {
  GtkWidget* frame = gimp_frame_new(title);
  gtk_container_add(GTK_CONTAINER(frame), child);
  return frame;
}

GtkWidget* scrolled(GtkWidget* child, cv::Size size) {
  GtkWidget* window = gtk_scrolled_window_new(nullptr, nullptr);
  gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(window), GTK_POLICY_AUTOMATIC,
                                 GTK_POLICY_AUTOMATIC);
  gtk_scrolled_window_set_shadow_type(GTK_SCROLLED_WINDOW(window), GTK_SHADOW_IN);
  gtk_widget_set_size_request(window, size.width, size.height);
  gtk_container_add(GTK_CONTAINER(window), child);
  return window;
}

GtkWidget* side_pane(GtkWidget* child) {
  GtkWidget* port = gtk_viewport_new(nullptr, nullptr);
  gtk_viewport_set_shadow_type(GTK_VIEWPORT(port), GTK_SHADOW_NONE);
  // The room on the right is for GTK 3's scrollbar, which lies over what it scrolls.
  GtkWidget* room = gtk_label_new(nullptr);
  GtkWidget* content = row({growing(child), room}, 10);
  gtk_container_add(GTK_CONTAINER(port), content);
  GtkWidget* pane = gtk_scrolled_window_new(nullptr, nullptr);
  gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(pane), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
  gtk_container_add(GTK_CONTAINER(pane), port);
  gtk_container_set_focus_vadjustment(
      GTK_CONTAINER(content), gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(pane)));
  gtk_widget_set_size_request(pane, -1, 510);
  return pane;
}

GtkWidget* note(const std::string& text) {
  GtkWidget* label = gtk_label_new(text.c_str());
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  gtk_label_set_yalign(GTK_LABEL(label), 0);
  wrap_label(label);
  return label;
}

void set_note(GtkWidget* note, const std::string& text) {
  gtk_label_set_text(GTK_LABEL(note), text.c_str());
}

GtkWidget* with_tooltip(GtkWidget* widget, const char* tooltip) {
  gimp_help_set_help_data(widget, tooltip, nullptr);
  return widget;
}

GtkWidget* button(const char* label, const char* tooltip, std::function<void()> pressed) {
  GtkWidget* widget = gtk_button_new_with_mnemonic(label);
  on(widget, "clicked", std::move(pressed));
  return with_tooltip(widget, tooltip);
}

GtkWidget* icon_button(const char* icon, const char* tooltip, std::function<void()> pressed) {
  GtkWidget* widget = gtk_button_new();
  gtk_container_add(GTK_CONTAINER(widget), gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_MENU));
  gtk_button_set_relief(GTK_BUTTON(widget), GTK_RELIEF_NONE);
  on(widget, "clicked", std::move(pressed));
  return with_tooltip(widget, tooltip);
}

bool is_down(GtkWidget* toggle) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle)) != FALSE;
}

void set_down(GtkWidget* toggle, bool down) {
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle), down ? TRUE : FALSE);
}

void refill(GtkWidget* list, const std::vector<std::string>& items) {
  gtk_list_store_clear(GTK_LIST_STORE(gtk_combo_box_get_model(GTK_COMBO_BOX(list))));
  for (const std::string& item : items)
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(list), item.c_str());
}

int chosen_in(GtkWidget* list) { return gtk_combo_box_get_active(GTK_COMBO_BOX(list)); }

GtkEntry* entry_of(GtkWidget* list) { return GTK_ENTRY(gtk_bin_get_child(GTK_BIN(list))); }

GtkWidget* label_for(GtkWidget* widget, const char* text) {
  GtkWidget* label = gtk_label_new_with_mnemonic(text);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), widget);
  return label;
}

GtkWidget* fold(const char* title, GtkWidget* content) {
  GtkWidget* expander = gtk_expander_new_with_mnemonic(title);
  gtk_container_set_border_width(GTK_CONTAINER(content), 4);
  gtk_container_add(GTK_CONTAINER(expander), content);
  return expander;
}

Owned<GdkPixbuf> pixbuf_of(const cv::Mat3b& picture) {
  Owned<GdkPixbuf> pixbuf(gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, picture.cols, picture.rows));
  picture.copyTo(cv::Mat(picture.size(), CV_8UC3, gdk_pixbuf_get_pixels(pixbuf.get()),
                         gdk_pixbuf_get_rowstride(pixbuf.get())));
  return pixbuf;
}

void set_cell(GtkListStore* store, int row, int column, const void* value) {
  GtkTreeIter place;
  gtk_tree_model_iter_nth_child(GTK_TREE_MODEL(store), &place, nullptr, row);
  gtk_list_store_set(store, &place, column, value, -1);
}

int selected_row_in(GtkTreeSelection* selection) {
  GtkTreeModel* model = nullptr;
  GtkTreeIter place;
  if (gtk_tree_selection_get_selected(selection, &model, &place) == FALSE) return -1;
  GtkTreePath* path = gtk_tree_model_get_path(model, &place);
  const int row = gtk_tree_path_get_indices(path)[0];
  gtk_tree_path_free(path);
  return row;
}

std::optional<std::filesystem::path> choose_file(GtkWidget* parent, const FileQuestion& question) {
  const bool saving = question.action == GTK_FILE_CHOOSER_ACTION_SAVE;
  GtkWidget* dialog = gtk_file_chooser_dialog_new(
      question.title, GTK_WINDOW(gtk_widget_get_toplevel(parent)), question.action, _("_Cancel"),
      GTK_RESPONSE_CANCEL, saving ? _("_Save") : _("_Select"), GTK_RESPONSE_ACCEPT, nullptr);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
  GtkFileChooser* chooser = GTK_FILE_CHOOSER(dialog);
  gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
  // Left to itself it would open on the recent files, among which there is no folder.
  const std::string start = question.start.string();
  gtk_file_chooser_set_current_folder(chooser,
                                      saving || start.empty() ? g_get_home_dir() : start.c_str());
  if (saving) gtk_file_chooser_set_current_name(chooser, start.c_str());
  if (question.pattern != nullptr) {
    GtkFileFilter* filter = gtk_file_filter_new();
    gtk_file_filter_add_pattern(filter, question.pattern);
    gtk_file_chooser_set_filter(chooser, filter);
  }
  const bool accepted = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT;
  g_autofree char* chosen = accepted ? gtk_file_chooser_get_filename(chooser) : nullptr;
  gtk_widget_destroy(dialog);
  if (chosen == nullptr) return std::nullopt;
  return chosen;
}

}  // namespace facesketch::plugin
