// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/look_row.h"

#include "core/base/text.h"
#include "plugin/dialogs/signals.h"

namespace facesketch::plugin {

GtkWidget* LookRow::widget(Settings& settings) {
  const std::array<std::string, 2> names = {"medium", "like"};
  const Option& medium = find_option(settings.table(), names[0]);
  const Option& like = find_option(settings.table(), names[1]);
  constexpr size_t kInARow = 5;
  GtkWidget* buttons = column({}, 0);
  GtkWidget* line = nullptr;
  GtkWidget* caption = gtk_label_new(nullptr);
  for (const Choice& choice : medium.choices) {
    GtkWidget* button = with_tooltip(gtk_toggle_button_new(), _(choice.label));
    atk_object_set_name(gtk_widget_get_accessible(button), _(choice.label));
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    if (images_.size() % kInARow == 0) pack(buttons, line = row({}, 0));
    images_.push_back(gtk_image_new());
    gtk_widget_set_size_request(images_.back(), thumbnail_size.width, thumbnail_size.height);
    gtk_container_add(GTK_CONTAINER(button), images_.back());
    pack(line, button);
    const gulong clicked = on(button, "toggled", [&medium, &like, &choice, &settings] {
      like.set(std::string());
      medium.set(std::string(choice.name));
      settings.changed();
    });
    settings.watch([=, &medium, &like, &choice] {
      const bool copies = !value_text(like.value()).empty();
      const bool chosen = !copies && value_text(medium.value()) == choice.name;
      g_signal_handler_block(button, clicked);
      set_down(button, chosen);
      g_signal_handler_unblock(button, clicked);
      if (chosen || copies)
        gtk_label_set_text(GTK_LABEL(caption), _(copies ? like.label : choice.label));
    });
  }
  return column({buttons, caption}, 2);
}

void LookRow::show(int medium, const cv::Mat3b& thumbnail) {
  gtk_image_set_from_pixbuf(GTK_IMAGE(images_.at(medium)), pixbuf_of(thumbnail).get());
}

}  // namespace facesketch::plugin
