// SPDX-License-Identifier: GPL-3.0-or-later
// The versions that have been kept, as a list.
#pragma once

#include "plugin/call/owned.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/revise/versions.h"

namespace facesketch::plugin {

class HistoryList {
 public:
  explicit HistoryList(const Versions& versions);

  GtkWidget* widget(std::function<void()> selection_changed);

  // Reads the image's versions again.
  void refresh();

  [[nodiscard]] bool empty() const { return kept_.empty(); }
  [[nodiscard]] std::optional<KeptVersion> selected() const;
  void unselect();

 private:
  const Versions& versions_;
  std::vector<KeptVersion> kept_;
  Owned<GtkListStore> store_;
  GtkTreeSelection* selection_ = nullptr;
};

}  // namespace facesketch::plugin
