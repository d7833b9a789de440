// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/variation_grid.h"

#include "core/base/text.h"
#include "core/revise/variations.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

const cv::Size kVariationSize(152, 190);

}  // namespace

// The preview says what went wrong.
VariationGrid::VariationGrid(revise::Interview& interview)
    : interview_(interview), worker_([](const Error&) {}) {}

GtkWidget* VariationGrid::widget(std::function<void(const revise::ScaleValues&)> chosen,
                                 std::function<void()> changed) {
  GtkWidget* grid = column(
      {note(
          _("Ask which is most like the person. A click takes it, and offers others around it."))},
      4);
  for (int y = 0; y < kDown; ++y) {
    GtkWidget* line = row({}, 0);
    for (int x = 0; x < kAcross; ++x) {
      const Tile tile{gtk_button_new(), gtk_image_new()};
      gtk_widget_set_size_request(tile.image, kVariationSize.width, kVariationSize.height);
      gtk_container_add(GTK_CONTAINER(tile.button), tile.image);
      gtk_button_set_relief(GTK_BUTTON(tile.button), GTK_RELIEF_NONE);
      on(tile.button, "clicked", [this, chosen, i = tiles_.size()] {
        trail_.push_back(centre_);
        ++round_;
        chosen(revise::ScaleValues(tiles_[i].scales));
      });
      tiles_.push_back(tile);
      pack(line, tile.button);
    }
    pack(grid, line);
  }
  back_ = button(_("Bac_k"), _("Undo the last choice"), [this, chosen] {
    const revise::ScaleValues before = trail_.back();
    trail_.pop_back();
    chosen(before);
  });
  GtkWidget* others =
      button(_("_None of These"), _("Offer other faces around the same one"), [this, changed] {
        ++round_;
        changed();
      });
  pack(grid, row({back_, others}));
  return grid;
}

void VariationGrid::offer(const revise::ReviseOptions& centre, revise::Showing showing) {
  const std::tuple wanted{centre, showing.hair_blurred, showing.as_photo, round_};
  if (std::exchange(offered_, wanted) == wanted) return;
  centre_ = centre.revision.scales;
  showing.room = kVariationSize;
  showing.area = revise::kCloseUp;
  gtk_widget_set_sensitive(back_, !trail_.empty());
  for (const Tile& tile : tiles_) gtk_widget_set_sensitive(tile.button, FALSE);
  const std::vector<revise::Revision> variations =
      revise::variations_of(centre.revision, kAcross * kDown,
                            revise::spread_after(static_cast<int>(trail_.size())), round_);
  worker_.cancel();
  worker_.start([=, this](const Worker::Link& link) {
    for (size_t i = 0; i < variations.size(); ++i) {
      link.progress().report(0, {});
      link.post([this, i, scales = variations[i].scales,
                 picture = interview_.draft({variations[i], centre.origin}, showing).picture] {
        tiles_[i].scales = scales;
        gtk_image_set_from_pixbuf(GTK_IMAGE(tiles_[i].image), pixbuf_of(picture).get());
        gtk_widget_set_sensitive(tiles_[i].button, TRUE);
        ++count_;
      });
    }
  });
}

}  // namespace facesketch::plugin
