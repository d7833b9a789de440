// SPDX-License-Identifier: GPL-3.0-or-later
// The ranked thumbnails of a search.
#pragma once

#include <vector>

#include "core/search/gallery.h"
#include "plugin/call/owned.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/dialogs/worker.h"

namespace facesketch::plugin {

class CandidateList {
 public:
  CandidateList();

  // Makes the widget; to be called once. `opened` hears of a double click.
  GtkWidget* widget(std::function<void()> selection_changed, std::function<void()> opened);

  // The thumbnails follow as the photos are read.
  void show(const std::vector<Candidate>& candidates);

  // The place in the ranking, from 0; -1 if none is selected.
  [[nodiscard]] int selected() const;

 private:
  Owned<GtkListStore> store_;
  GtkIconView* view_ = nullptr;
  Worker worker_;
};

}  // namespace facesketch::plugin
