// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/toolkit.h"

#include "plugin/dialogs/signals.h"

namespace facesketch::plugin {

bool run_dialog(GtkWidget* dialog) {
  return gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog)) != FALSE;
}

GtkWidget* new_slider(GtkAdjustment* adjustment, const char* label, int digits, double min,
                      double max, GtkSizeGroup* /*labels*/) {
  GtkWidget* slider = gimp_spin_scale_new(adjustment, label, digits);
  gimp_spin_scale_set_scale_limits(GIMP_SPIN_SCALE(slider), min, max);
  gtk_widget_set_size_request(slider, 260, -1);
  return slider;
}

void wrap_label(GtkWidget* label) {
  gtk_label_set_line_wrap(GTK_LABEL(label), TRUE);
  gtk_label_set_line_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
  // A long text must not widen the window, nor a narrow guess make it tall.
  gtk_label_set_width_chars(GTK_LABEL(label), 40);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 40);
}

cv::Vec3b button_colour(GtkWidget* button) {
  GdkRGBA colour;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &colour);
  return cv::Vec3d(colour.red, colour.green, colour.blue) * 255;
}

void set_button_colour(GtkWidget* button, const cv::Vec3b& colour) {
  const GdkRGBA shown = {colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0, 1};
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button), &shown);
}

void set_cursor(GtkWidget* widget, GdkCursorType shape) {
  GdkCursor* cursor = gdk_cursor_new_for_display(gtk_widget_get_display(widget), shape);
  gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
  g_object_unref(cursor);
}

void on_draw(GtkWidget* widget, std::function<void(cairo_t*)> draw) {
  on_argument(widget, "draw",
              [draw = std::move(draw)](void* cairo) { draw(static_cast<cairo_t*>(cairo)); });
}

// GTK 3 always does.
void listen_to_tablets(GtkWidget* /*widget*/) {}

}  // namespace facesketch::plugin
