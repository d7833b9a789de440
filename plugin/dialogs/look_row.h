// SPDX-License-Identifier: GPL-3.0-or-later
// The media, as rows of thumbnails of the user's own photo.
#pragma once

#include <vector>

#include "plugin/call/settings.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

class LookRow {
 public:
  static inline const cv::Size thumbnail_size{52, 65};

  // Makes the widgets; to be called once.
  GtkWidget* widget(Settings& settings);

  // `medium` counts as in SketchOptions.
  void show(int medium, const cv::Mat3b& thumbnail);

 private:
  std::vector<GtkWidget*> images_;
};

}  // namespace facesketch::plugin
