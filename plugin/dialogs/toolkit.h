// SPDX-License-Identifier: GPL-3.0-or-later
// What the dialogs need of GTK and libgimpui that differs between the two GIMPs. Each adapter
// defines these.
#pragma once

#include <gtk/gtk.h>
#include <libgimp/gimp.h>

// GIMP 2.10 offers some of GTK 3's functions, in a header that was not made for C++.
extern "C" {
#include <libgimp/gimpui.h>
}

#include <functional>
#include <opencv2/core/matx.hpp>

namespace facesketch::plugin {

// Waits until the user answers a dialog from Call::new_dialog; true for OK.
bool run_dialog(GtkWidget* dialog);

// A labelled slider like those of GIMP's own filters. The mouse reaches from `min` to `max`, and
// the keyboard all that the adjustment allows. A separate label joins `labels`.
GtkWidget* new_slider(GtkAdjustment* adjustment, const char* label, int digits, double min,
                      double max, GtkSizeGroup* labels);

// Breaks the label's lines at whatever width it is given.
void wrap_label(GtkWidget* label);

// Of a GtkColorButton, in sRGB.
cv::Vec3b button_colour(GtkWidget* button);
void set_button_colour(GtkWidget* button, const cv::Vec3b& colour);

void set_cursor(GtkWidget* widget, GdkCursorType shape);

void on_draw(GtkWidget* widget, std::function<void(cairo_t*)> draw);

// Has a pen's events on the widget tell its pressure.
void listen_to_tablets(GtkWidget* widget);

}  // namespace facesketch::plugin
