// SPDX-License-Identifier: GPL-3.0-or-later
// The live preview of the two filters. It shows the page, which is mostly the layer itself.
#pragma once

#include "core/convert/recipe.h"
#include "core/convert/stage_cache.h"
#include "plugin/dialogs/look_row.h"
#include "plugin/dialogs/picture_view.h"
#include "plugin/dialogs/tools.h"
#include "plugin/dialogs/worker.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

// From the options that the controls show to those that are carried out.
using Confining = std::function<ConvertOptions(const ConvertOptions&)>;

// Shows what the settings give, and changes them as the user points.
class Preview {
 public:
  // `usable` hears whether the settings give a result at all.
  Preview(const Source& source, Settings& settings, Recipe& recipe, Confining confining,
          std::function<void(bool)> usable);

  // Makes the widgets; to be called once.
  GtkWidget* widget();
  GtkWidget* looks() { return looks_.widget(settings_); }

  [[nodiscard]] bool is_grey() const { return grey_; }
  void allow_colour();

 private:
  struct Request {
    Recipe recipe;
    Page page;
    std::optional<View> view;
    Tool tool;
    bool grey;
  };

  // All in the source's coordinates.
  struct Markers {
    std::vector<Eyes> heads;  // of everyone
    std::vector<Eyes> drawn{};
    std::vector<Eyes> irises{};
  };

  PictureView::Listeners listeners();
  void refresh();
  void compute(const Request& request, const Worker::Link& link);
  void draw_looks(const Recipe& recipe, const Worker::Link& link);
  void show_page(const Page& page, const cv::Mat3b& backdrop);
  void show_markers();
  void show_success(const std::string& note);
  void show_failure(const Error& error);

  const Shared<Input> input_;
  bool grey_;
  Settings& settings_;
  Recipe& recipe_;
  Confining confining_;
  std::function<void(bool)> usable_;
  PictureView picture_;
  LookRow looks_;
  Tool tool_;
  GtkWidget* status_ = nullptr;
  Page page_;  // that is shown
  Markers markers_;
  bool framed_ = false;  // the view has been put on the faces

  // The worker's own.
  std::string style_file_;
  std::shared_ptr<const Synthesiser> style_;
  std::unique_ptr<StageCache> cache_;
  std::optional<FaceChoice> looks_of_;
  int looks_drawn_ = 0;
  std::optional<ConvertOptions> finished_;  // the options of the last finished drawing

  Worker worker_;
};

}  // namespace facesketch::plugin
