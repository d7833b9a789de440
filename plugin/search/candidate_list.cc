// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/candidate_list.h"

#include "core/base/text.h"
#include "plugin/call/call.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

enum CandidateColumn { kThumbnail, kCaption };

const cv::Size kThumbnailSize(112, 140);

}  // namespace

CandidateList::CandidateList()
    : store_(gtk_list_store_new(2, GDK_TYPE_PIXBUF, G_TYPE_STRING)), worker_([](const Error&) {}) {}

GtkWidget* CandidateList::widget(std::function<void()> selection_changed,
                                 std::function<void()> opened) {
  GtkWidget* icons = gtk_icon_view_new_with_model(GTK_TREE_MODEL(store_.get()));
  view_ = GTK_ICON_VIEW(icons);
  gtk_icon_view_set_pixbuf_column(view_, kThumbnail);
  g_object_set(icons, "item-padding", 3, "column-spacing", 2, "row-spacing", 2, nullptr);
  GtkCellRenderer* caption = gtk_cell_renderer_text_new();
  g_object_set(caption, "ellipsize", PANGO_ELLIPSIZE_END, "width", kThumbnailSize.width, "xalign",
               0.0, nullptr);
  gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(icons), caption, FALSE);
  gtk_cell_layout_add_attribute(GTK_CELL_LAYOUT(icons), caption, "text", kCaption);
  on(icons, "selection-changed", std::move(selection_changed));
  on(icons, "item-activated", std::move(opened));
  return scrolled(icons, {650, 310});
}

void CandidateList::show(const std::vector<Candidate>& candidates) {
  worker_.cancel();
  gtk_list_store_clear(store_.get());
  const Owned<GdkPixbuf> blank = pixbuf_of(cv::Mat3b(kThumbnailSize, cv::Vec3b::all(96)));
  int rank = 0;
  for (const Candidate& candidate : candidates) {
    const std::string caption =
        format("%d. %s", ++rank, display_name(candidate.file.filename()).c_str());
    gtk_list_store_insert_with_values(store_.get(), nullptr, -1, kThumbnail, blank.get(), kCaption,
                                      caption.c_str(), -1);
  }
  // One by one, so that the first ranks come first.
  worker_.start([this, candidates](const Worker::Link& link) {
    for (int row = 0; row < std::ssize(candidates); ++row) {
      link.progress().report(0, {});
      const Candidate& candidate = candidates[row];
      // A photo that has just changed stays blank, and says so when it is opened.
      attempt([&] {
        link.post(
            [this, row,
             head = portrait(read_candidate(candidate), candidate.eyes, kThumbnailSize.width)] {
              set_cell(store_.get(), row, kThumbnail, pixbuf_of(head).get());
            });
      });
    }
  });
}

int CandidateList::selected() const {
  GList* paths = gtk_icon_view_get_selected_items(view_);
  if (paths == nullptr) return -1;
  auto* path = static_cast<GtkTreePath*>(paths->data);
  const int row = gtk_tree_path_get_indices(path)[0];
  gtk_tree_path_free(path);
  g_list_free(paths);
  return row;
}

}  // namespace facesketch::plugin
