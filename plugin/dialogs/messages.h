// SPDX-License-Identifier: GPL-3.0-or-later
// Message boxes, over the window that holds `parent`. No text is read as markup.
#pragma once

#include <gtk/gtk.h>

#include <functional>
#include <string>

namespace facesketch::plugin {

// Runs `work`, and shows what it throws. False if it failed or was cancelled.
bool guarded(const std::function<void()>& work, GtkWidget* parent = nullptr);

bool confirm(GtkWidget* parent, const std::string& question, const char* action);

// A headline over a text that may be long enough to scroll.
void show_summary(GtkWidget* parent, const std::string& headline, const std::string& details);

}  // namespace facesketch::plugin
