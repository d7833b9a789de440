// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/presets.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/convert/recipe_file.h"
#include "plugin/dialogs/controls.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

GtkWidget* preset_controls(Settings& settings, Recipe& recipe) {
  GtkWidget* list =
      with_tooltip(gtk_combo_box_text_new_with_entry(),
                   _("Choose a preset, or type a name to save the present look under"));
  GtkEntry* entry = entry_of(list);
  gtk_entry_set_width_chars(entry, 12);
  const auto name = [entry] { return std::string(gtk_entry_get_text(entry)); };
  const auto list_presets = [list, &recipe] { refill(list, preset_names(recipe.direction)); };
  list_presets();
  on(list, "changed", [=, &settings, &recipe] {
    if (chosen_in(list) < 0) return;
    Recipe preset = read_preset(name(), recipe.direction);
    for (const Option& option : option_table(preset)) {
      const Option own = find_option(settings.table(), option.name);
      if (own.lifetime == Lifetime::kRemembered) own.set(option.value());
    }
    settings.changed();
    if (const std::string lost = lost_files(preset, recipe); !lost.empty())
      throw Error(Fault::kFile, lost);
  });
  const auto keep = [=, &recipe] {
    if (name().empty()) return;
    save_preset(name(), recipe);
    list_presets();
  };
  GtkWidget* save =
      icon_button(GIMP_ICON_DOCUMENT_SAVE, _("Save the present look under this name"), keep);
  on(entry, "activate", keep);
  GtkWidget* forget =
      icon_button(GIMP_ICON_EDIT_DELETE, _("Delete the preset of this name"), [=, &recipe] {
        delete_preset(name(), recipe.direction);
        gtk_entry_set_text(entry, "");
        list_presets();
      });
  const auto allow = [=] {
    for (GtkWidget* own : {save, forget})
      gtk_widget_set_sensitive(own, static_cast<gboolean>(!name().empty()));
  };
  on(entry, "changed", allow);
  on(entry, "map", [entry] { gtk_widget_grab_focus(GTK_WIDGET(entry)); });
  allow();
  return folded_away(_("_Presets"), row({growing(list), save, forget}));
}

}  // namespace facesketch::plugin
