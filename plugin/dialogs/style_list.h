// SPDX-License-Identifier: GPL-3.0-or-later
// The list of styles, with thumbnails and Browse.
#pragma once

#include <string>
#include <vector>

#include "plugin/dialogs/controls.h"
#include "plugin/dialogs/worker.h"

namespace facesketch::plugin {

// Sets the option "model". A thumbnail is the sample portrait drawn in that style, so it shows
// nobody whom the style was trained on.
class StyleList {
 public:
  explicit StyleList(Settings& settings);

  // Makes the widgets; to be called once.
  GtkWidget* widget(Controls& controls);

 private:
  void add(const std::string& model);
  void select(const std::string& model);
  void draw_thumbnails();

  Settings& settings_;
  std::vector<std::string> models_;  // by row; the starter is the empty text
  Owned<GtkListStore> store_;
  GtkComboBox* combo_ = nullptr;
  size_t thumbnails_ = 0;  // how many are drawn; the worker's
  Worker worker_;
};

}  // namespace facesketch::plugin
