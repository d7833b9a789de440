// SPDX-License-Identifier: GPL-3.0-or-later
// Widgets made from options, which follow the settings and change them.
#pragma once

#include <functional>
#include <string>

#include "plugin/call/owned.h"
#include "plugin/call/settings.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

using Usable = std::function<bool(const Option&)>;

// The controls of one column, with their labels lined up.
class Controls {
 public:
  explicit Controls(Settings& settings);

  // A check box, slider, spin button, list or text entry, as suits the option.
  GtkWidget* control(const std::string& name);

  // Adds an option's control, greyed whenever it is not `usable`; or those of the main tier.
  void pack_one(GtkWidget* box, const std::string& name, const Usable& usable);
  void pack_main(GtkWidget* box, const Usable& usable = {});

  // A button that shows a folder and asks for another.
  GtkWidget* folder(const std::string& name, const char* title, GtkFileChooserAction action);

  // `widget` after the option's label, with its help as the tooltip.
  GtkWidget* labelled(const std::string& name, GtkWidget* widget);

 private:
  GtkWidget* check_box(const Option& option);
  GtkWidget* number(const Option& option);
  GtkWidget* list(const Option& option);
  GtkWidget* entry(const Option& option);
  GtkWidget* colour(const Option& option);
  GtkWidget* file(const Option& option);

  Settings& settings_;
  Owned<GtkSizeGroup> labels_;
};

// Choosing a drawing to draw like puts the options that it refuses back to their defaults.
void yield_to_a_drawing(Settings& settings);

// The options of a tier, folded away unless one of them is in use.
GtkWidget* folded_controls(Settings& settings, Tier tier, const char* title, int columns = 1,
                           const Usable& usable = {});

GtkWidget* folded_away(const char* title, GtkWidget* content, bool open = false);

}  // namespace facesketch::plugin
