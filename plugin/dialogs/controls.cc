// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/controls.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/base/text.h"
#include "core/image/colour_option.h"
#include "core/marks/sketch_options.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

double as_number(const OptionValue& value) {
  const int* whole = std::get_if<int>(&value);
  return whole != nullptr ? *whole : std::get<double>(value);
}

// The lowest value of such a spin button stands for "automatic", and is shown as that word.
void spell_out_automatic(GtkWidget* spin) {
  const auto write = +[](GtkSpinButton* button) -> gboolean {
    GtkAdjustment* adjustment = gtk_spin_button_get_adjustment(button);
    if (gtk_adjustment_get_value(adjustment) > gtk_adjustment_get_lower(adjustment)) return FALSE;
    gtk_entry_set_text(GTK_ENTRY(button), _("Automatic"));
    return TRUE;
  };
  const auto read = +[](GtkSpinButton* button, double* value) -> int {
    if (std::string_view(gtk_entry_get_text(GTK_ENTRY(button))) != _("Automatic")) return FALSE;
    *value = gtk_adjustment_get_lower(gtk_spin_button_get_adjustment(button));
    return TRUE;
  };
  g_signal_connect(spin, "output", G_CALLBACK(write), nullptr);
  g_signal_connect(spin, "input", G_CALLBACK(read), nullptr);
  gtk_entry_set_width_chars(GTK_ENTRY(spin), 11);
}

}  // namespace

Controls::Controls(Settings& settings)
    : settings_(settings), labels_(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL)) {}

GtkWidget* Controls::control(const std::string& name) {
  const Option& option = find_option(settings_.table(), name);
  switch (option.kind()) {
    case OptionKind::kFlag:
      return check_box(option);
    case OptionKind::kChoice:
      return list(option);
    case OptionKind::kText:
      if (option.text == TextKind::kColour) return colour(option);
      return option.text == TextKind::kPlain ? entry(option) : file(option);
    default:
      return number(option);
  }
}

void Controls::pack_one(GtkWidget* box, const std::string& name, const Usable& usable) {
  const Option& option = find_option(settings_.table(), name);
  GtkWidget* widget = control(name);
  pack(box, widget);
  if (usable) settings_.watch([=, &option] { gtk_widget_set_sensitive(widget, usable(option)); });
}

void Controls::pack_main(GtkWidget* box, const Usable& usable) {
  for (const Option& option : settings_.table()) {
    if (option.tier == Tier::kMain) pack_one(box, option.name, usable);
  }
}

GtkWidget* Controls::labelled(const std::string& name, GtkWidget* widget) {
  const Option& option = find_option(settings_.table(), name);
  GtkWidget* label = label_for(widget, _(option.label));
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  gtk_size_group_add_widget(labels_.get(), label);
  return with_tooltip(row({label, growing(widget)}), _(option.help));
}

GtkWidget* Controls::check_box(const Option& option) {
  GtkWidget* toggle = gtk_check_button_new_with_mnemonic(_(option.label));
  settings_.watch([toggle, &option] { set_down(toggle, std::get<bool>(option.value())); });
  on(toggle, "toggled",
     [toggle, &option, &settings = settings_] { settings.set(option.name, is_down(toggle)); });
  return with_tooltip(toggle, _(option.help));
}

GtkWidget* Controls::number(const Option& option) {
  const bool whole = option.kind() == OptionKind::kInteger;
  const Range range = option.argument_range();
  const double step = whole ? 1 : option.tier == Tier::kAdvanced ? 0.01 : 0.05;
  const int digits = whole ? 0 : 2;
  GtkAdjustment* adjustment = GTK_ADJUSTMENT(
      gtk_adjustment_new(as_number(option.value()), range.min, range.max, step, 5 * step, 0));
  settings_.watch(
      [adjustment, &option] { gtk_adjustment_set_value(adjustment, as_number(option.value())); });
  on(adjustment, "value-changed", [=, &option, &settings = settings_] {
    const double before = as_number(option.value());
    double value = gtk_adjustment_get_value(adjustment);
    if (value == before) return;
    value = whole ? std::round(value) : std::round(value * 100) / 100;
    // Between "automatic" and the lowest real value there is nothing.
    if (value < option.valid.min) value = value > before ? option.valid.min : range.min;
    settings.set(option.name, value);
  });

  if (!whole && option.tier != Tier::kAdvanced && range.min == option.valid.min) {
    const Range reach = option.slider_range();
    return with_tooltip(
        new_slider(adjustment, _(option.label), digits, reach.min, reach.max, labels_.get()),
        _(option.help));
  }
  GtkWidget* spin = gtk_spin_button_new(adjustment, step, digits);
  if (as_number(option.default_value()) == range.min) spell_out_automatic(spin);
  return labelled(option.name, spin);
}

GtkWidget* Controls::list(const Option& option) {
  GtkWidget* widget = gtk_combo_box_text_new();
  GtkComboBox* combo = GTK_COMBO_BOX(widget);
  for (const Choice& choice : option.choices) {
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(widget), _(choice.label));
  }
  settings_.watch(
      [combo, &option] { gtk_combo_box_set_active(combo, std::get<int>(option.field.get())); });
  on(combo, "changed", [combo, &option, &settings = settings_] {
    settings.set(option.name, std::string(option.choices.at(gtk_combo_box_get_active(combo)).name));
  });
  return labelled(option.name, widget);
}

GtkWidget* Controls::entry(const Option& option) {
  GtkWidget* widget =
      option.suggestions.empty() ? gtk_entry_new() : gtk_combo_box_text_new_with_entry();
  for (const char* text : option.suggestions)
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(widget), text);
  GtkEntry* entry = option.suggestions.empty() ? GTK_ENTRY(widget) : entry_of(widget);
  gtk_entry_set_width_chars(entry, 10);
  const gulong typed = on(entry, "changed", [entry, &option, &settings = settings_] {
    settings.set(option.name, std::string(gtk_entry_get_text(entry)));
  });
  settings_.watch([entry, typed, &option] {
    // Setting the text first empties it, which is not the user's doing.
    g_signal_handler_block(entry, typed);
    gtk_entry_set_text(entry, value_text(option.value()).c_str());
    g_signal_handler_unblock(entry, typed);
  });
  return labelled(option.name, widget);
}

// Unticked, the option has no colour.
GtkWidget* Controls::colour(const Option& option) {
  GtkWidget* tick = gtk_check_button_new_with_mnemonic(_(option.label));
  GtkWidget* swatch = gtk_color_button_new();
  gtk_color_button_set_title(GTK_COLOR_BUTTON(swatch), _(option.label));
  set_button_colour(swatch, cv::Vec3b::all(128));
  const auto changed = [=, &option, &settings = settings_] {
    settings.set(option.name, is_down(tick) ? colour_text(button_colour(swatch)) : "");
  };
  settings_.watch([=, &option] {
    const OptionalColour colour = parse_colour(value_text(option.value()), option.name);
    if (colour) set_button_colour(swatch, *colour);
    set_down(tick, colour.has_value());
  });
  on(tick, "toggled", changed);
  on(swatch, "color-set", [=] {
    set_down(tick, true);
    changed();
  });
  gtk_size_group_add_widget(labels_.get(), tick);
  GtkWidget* box = column({row({tick, growing(swatch)})}, 2);
  GtkWidget* usual = row({}, 0);
  for (const char* text : option.suggestions) {
    GtkWidget* choice = gtk_button_new();
    gtk_button_set_relief(GTK_BUTTON(choice), GTK_RELIEF_NONE);
    const cv::Mat3b patch(16, 20, parse_colour(text, option.name).value_or(cv::Vec3b()));
    gtk_container_add(GTK_CONTAINER(choice), gtk_image_new_from_pixbuf(pixbuf_of(patch).get()));
    on(choice, "clicked",
       [text, &option, &settings = settings_] { settings.set(option.name, std::string(text)); });
    pack(usual, choice);
  }
  pack(box, usual);
  return with_tooltip(box, _(option.help));
}

GtkWidget* Controls::file(const Option& option) {
  GtkWidget* line = folder(option.name, _("Choose a File"), GTK_FILE_CHOOSER_ACTION_OPEN);
  pack(line, icon_button(GIMP_ICON_EDIT_CLEAR, _("Use no file"), [&option, &settings = settings_] {
         settings.set(option.name, std::string());
       }));
  const std::vector<Image> images = open_images();
  if (images.size() < 2 || option.text == TextKind::kTable) return line;
  GtkWidget* list = gtk_combo_box_text_new();
  gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(list), _("or an open image…"));
  std::vector<std::string> names;
  for (const Image image : images) {
    g_autofree char* name = gimp_image_get_name(image);
    names.emplace_back(name);
    g_autofree char* shortened =
        g_utf8_substring(name, 0, std::min<glong>(24, g_utf8_strlen(name, -1)));
    const cv::Size size = image_size(image);
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(list),
                                   format("%s  %d×%d", shortened, size.width, size.height).c_str());
  }
  gtk_combo_box_set_active(GTK_COMBO_BOX(list), 0);
  on(list, "changed", [=, &option, &settings = settings_] {
    const int chosen = chosen_in(list) - 1;
    if (chosen < 0) return;
    gtk_combo_box_set_active(GTK_COMBO_BOX(list), 0);
    if (gimp_image_is_valid(images[chosen]) == FALSE) return;
    settings.set(option.name, keep_picture(read_image(images[chosen]), names[chosen]).string());
  });
  GtkWidget* indent = gtk_label_new(nullptr);
  gtk_size_group_add_widget(labels_.get(), indent);
  return column({line, row({indent, growing(list)})}, 2);
}

GtkWidget* Controls::folder(const std::string& name, const char* title,
                            GtkFileChooserAction action) {
  const Option& option = find_option(settings_.table(), name);
  GtkWidget* label = gtk_label_new(nullptr);
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_START);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 20);
  GtkWidget* widget = gtk_button_new();
  gtk_container_add(GTK_CONTAINER(widget),
                    row({gtk_image_new_from_icon_name(GIMP_ICON_DOCUMENT_OPEN, GTK_ICON_SIZE_MENU),
                         growing(label)}));
  settings_.watch([label, &option] {
    const std::string path = value_text(option.value());
    const char* prompt =
        option.text != TextKind::kPlain ? _("Choose a file…") : _("Choose a folder…");
    set_note(label, path.empty() ? prompt : display_name(path));
  });
  on(widget, "clicked", [=, &option, &settings = settings_] {
    const auto chosen = choose_file(
        widget, {title, action, option.text != TextKind::kPlain ? "" : value_text(option.value())});
    if (!chosen) return;
    option.set(chosen->string());
    settings.changed();
  });
  return labelled(name, widget);
}

void yield_to_a_drawing(Settings& settings) {
  if (!has_option(settings.table(), "like")) return;
  settings.watch([&settings] {
    if (value_text(find_option(settings.table(), "like").value()).empty()) return;
    for (const Option& option : settings.table()) {
      if (needs_strokes(option)) settings.set(option.name, option.default_value());
    }
  });
}

GtkWidget* folded_controls(Settings& settings, Tier tier, const char* title, int columns,
                           const Usable& usable) {
  OptionTable options = settings.table();
  std::erase_if(options, [&](const Option& option) { return option.tier != tier; });
  GtkWidget* content = row({}, 18);
  const size_t rows = (options.size() + columns - 1) / columns;
  for (size_t first = 0; first < options.size(); first += rows) {
    Controls controls(settings);
    GtkWidget* box = growing(column({}, 4));
    for (size_t i = first; i < std::min(first + rows, options.size()); ++i) {
      controls.pack_one(box, options[i].name, usable);
    }
    pack(content, box);
  }
  return folded_away(title, content, !options_text(options).empty());
}

GtkWidget* folded_away(const char* title, GtkWidget* content, bool open) {
  GtkWidget* expander = fold(title, content);
  gtk_expander_set_expanded(GTK_EXPANDER(expander), static_cast<gboolean>(open));
  // In GTK 3, controls that are only folded away still compete for their mnemonics.
  gtk_widget_show_all(content);
  gtk_widget_set_no_show_all(content, TRUE);
  g_object_bind_property(expander, "expanded", content, "visible", G_BINDING_SYNC_CREATE);
  return expander;
}

}  // namespace facesketch::plugin
