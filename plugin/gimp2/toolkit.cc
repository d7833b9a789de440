// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/toolkit.h"

#include "plugin/dialogs/signals.h"

namespace facesketch::plugin {

bool run_dialog(GtkWidget* dialog) {
  // GTK's own responses are negative; Reset has been dealt with by its handler.
  int response = 0;
  while (response >= 0 || response == GTK_RESPONSE_HELP) {
    response = gimp_dialog_run(GIMP_DIALOG(dialog));
  }
  return response == GTK_RESPONSE_OK;
}

GtkWidget* new_slider(GtkAdjustment* adjustment, const char* label, int digits, double min,
                      double max, GtkSizeGroup* labels) {
  GtkWidget* table = gtk_table_new(1, 3, FALSE);
  gtk_table_set_col_spacings(GTK_TABLE(table), 6);
  GtkObject* entry = gimp_scale_entry_new(
      GTK_TABLE(table), 0, 0, label, 110, 5, gtk_adjustment_get_value(adjustment), min, max,
      gtk_adjustment_get_step_increment(adjustment), gtk_adjustment_get_page_increment(adjustment),
      digits, FALSE, gtk_adjustment_get_lower(adjustment), gtk_adjustment_get_upper(adjustment),
      nullptr, nullptr);
  gtk_size_group_add_widget(labels, GTK_WIDGET(GIMP_SCALE_ENTRY_LABEL(entry)));
  g_object_bind_property(adjustment, "value", entry, "value", G_BINDING_BIDIRECTIONAL);
  g_object_set_data_full(G_OBJECT(table), "adjustment", g_object_ref_sink(adjustment),
                         g_object_unref);
  return table;
}

void wrap_label(GtkWidget* label) {
  // GTK 2 wraps at the width that a label asks for, whatever it is given.
  gtk_label_set_line_wrap(GTK_LABEL(label), TRUE);
  gtk_label_set_line_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
  on(label, "size-allocate", [label] {
    GtkAllocation given;
    gtk_widget_get_allocation(label, &given);
    gtk_widget_set_size_request(label, given.width, -1);
  });
}

cv::Vec3b button_colour(GtkWidget* button) {
  GdkColor colour;
  gtk_color_button_get_color(GTK_COLOR_BUTTON(button), &colour);
  return cv::Vec3d(colour.red, colour.green, colour.blue) / 257;
}

void set_button_colour(GtkWidget* button, const cv::Vec3b& colour) {
  const cv::Vec3w wide = cv::Vec3w(colour) * 257;
  const GdkColor shown = {0, wide[0], wide[1], wide[2]};
  gtk_color_button_set_color(GTK_COLOR_BUTTON(button), &shown);
}

void set_cursor(GtkWidget* widget, GdkCursorType shape) {
  GdkCursor* cursor = gdk_cursor_new_for_display(gtk_widget_get_display(widget), shape);
  gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
  gdk_cursor_unref(cursor);
}

void on_draw(GtkWidget* widget, std::function<void(cairo_t*)> draw) {
  on_event<GdkEventExpose>(widget, "expose-event", [draw = std::move(draw)](GdkEventExpose& event) {
    cairo_t* cairo = gdk_cairo_create(event.window);
    draw(cairo);
    cairo_destroy(cairo);
  });
}

void listen_to_tablets(GtkWidget* widget) {
  for (const GList* item = gdk_devices_list(); item != nullptr; item = item->next) {
    auto* device = static_cast<GdkDevice*>(item->data);
    if (gdk_device_get_source(device) == GDK_SOURCE_PEN)
      gdk_device_set_mode(device, GDK_MODE_SCREEN);
  }
  gtk_widget_set_extension_events(widget, GDK_EXTENSION_EVENTS_ALL);
}

}  // namespace facesketch::plugin
