// SPDX-License-Identifier: GPL-3.0-or-later
// The live preview of the two filters.
#pragma once

#include <memory>
#include <string>

#include "core/convert/convert.h"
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

 private:
  void place(const Eyes& eyes);
  void choose(int number, bool leave_out);
  void refresh();
  void compute(const FilterSettings& filter, const std::optional<View>& view,
               const Worker::Link& link);
  void show_faces(const std::vector<Eyes>& chosen, const std::string& note);
  void show_failure(const Error& error);
  [[nodiscard]] std::string advice() const;

  const Source source_;
  bool grey_;
  Settings& settings_;
  FilterSettings& filter_;
  std::function<void(bool)> usable_;
  PictureView picture_;
  GtkWidget* status_ = nullptr;
  std::vector<Eyes> found_;
  bool framed_ = false;  // the view has been put on the faces

  // The worker's own.
  std::string style_file_;
  std::shared_ptr<const Synthesiser> style_;
  StageCache cache_;
  Worker worker_;
};

}  // namespace facesketch::plugin
