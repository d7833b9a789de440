// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/history_list.h"

#include "core/base/text.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

HistoryList::HistoryList(const Versions& versions)
    : versions_(versions), store_(gtk_list_store_new(2, GDK_TYPE_PIXBUF, G_TYPE_STRING)) {}

GtkWidget* HistoryList::widget(std::function<void()> selection_changed) {
  GtkWidget* list = gtk_tree_view_new_with_model(GTK_TREE_MODEL(store_.get()));
  GtkTreeView* view = GTK_TREE_VIEW(list);
  GtkCellRenderer* caption = gtk_cell_renderer_text_new();
  g_object_set(caption, "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  gtk_tree_view_insert_column_with_attributes(view, -1, "", gtk_cell_renderer_pixbuf_new(),
                                              "pixbuf", 0, nullptr);
  gtk_tree_view_insert_column_with_attributes(view, -1, "", caption, "text", 1, nullptr);
  gtk_tree_view_set_headers_visible(view, FALSE);
  selection_ = gtk_tree_view_get_selection(view);
  const gulong handler = on(selection_, "changed", std::move(selection_changed));
  on(list, "unrealize",
     [selection = selection_, handler] { g_signal_handler_disconnect(selection, handler); });
  return scrolled(list, {400, 240});
}

void HistoryList::refresh() {
  constexpr int kThumbnailSide = 72;
  gtk_list_store_clear(store_.get());
  kept_ = versions_.list();
  for (const auto& [version, layer] : kept_) {
    const std::string caption = format(_("Version %d"), version.number) + "   " + version.time +
                                "\n" + options_text(version.options);
    const Owned<GdkPixbuf> thumbnail(gimp_drawable_get_thumbnail(
        layer, kThumbnailSide, kThumbnailSide, GIMP_PIXBUF_SMALL_CHECKS));
    gtk_list_store_insert_with_values(store_.get(), nullptr, -1, 0, thumbnail.get(), 1,
                                      caption.c_str(), -1);
  }
}

std::optional<KeptVersion> HistoryList::selected() const {
  const int index = selected_row_in(selection_);
  if (index < 0) return std::nullopt;
  return kept_.at(index);
}

void HistoryList::unselect() { gtk_tree_selection_unselect_all(selection_); }

}  // namespace facesketch::plugin
