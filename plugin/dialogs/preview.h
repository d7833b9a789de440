// SPDX-License-Identifier: GPL-3.0-or-later
// The live preview of the two filters.
#pragma once

#include <memory>
#include <string>

#include "core/convert/convert.h"
#include "plugin/dialogs/look_row.h"
#include "plugin/dialogs/picture_view.h"
#include "plugin/dialogs/worker.h"
#include "plugin/jobs/filter.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

// Shows what the settings give, and sets the eyes and the face from the user's pointing.
class Preview {
 public:
  // `usable` hears whether the settings give a result at all.
  Preview(Source source, Settings& settings, FilterSettings& filter,
          std::function<void(bool)> usable);

  // Makes the widgets; to be called once.
  GtkWidget* widget();
  GtkWidget* looks() { return looks_.widget(settings_); }

 private:
  enum class Tool { kFaces, kKeep, kRemove };

  struct Request {
    FilterSettings filter;
    std::optional<View> view;
    bool with_outline;
  };

  GtkWidget* tools();
  void place(const Eyes& eyes);
  void choose(int number, unsigned modifiers);
  void drop(int number);
  void refresh();
  void compute(const Request& request, const Worker::Link& link);
  void draw_looks(const FilterSettings& filter, const Worker::Link& link);
  void show_faces(const std::vector<Eyes>& chosen, const std::string& note);
  void show_failure(const Error& error);
  [[nodiscard]] std::string advice() const;

  const Source source_;
  Settings& settings_;
  FilterSettings& filter_;
  std::function<void(bool)> usable_;
  PictureView picture_;
  LookRow looks_;
  Tool tool_ = Tool::kFaces;
  GtkWidget* status_ = nullptr;
  std::vector<Eyes> found_;
  bool framed_ = false;  // the view has been put on the faces

  // The worker's own.
  std::string style_file_;
  std::shared_ptr<const Synthesiser> style_;
  StageCache cache_;
  std::optional<FaceChoice> looks_of_;
  int looks_drawn_ = 0;
  std::string finished_;  // the options of the last finished drawing
  Worker worker_;
};

}  // namespace facesketch::plugin
