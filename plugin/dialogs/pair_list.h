// SPDX-License-Identifier: GPL-3.0-or-later
// The pairs found in a folder, each to be looked at and to have its eyes corrected.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/training/pairs.h"
#include "plugin/call/owned.h"
#include "plugin/dialogs/picture_view.h"
#include "plugin/dialogs/worker.h"

namespace facesketch::plugin {

class PairList {
 public:
  // `changed` hears when another set of pairs is shown.
  explicit PairList(std::function<void()> changed);

  // Makes the widgets; to be called once.
  GtkWidget* widget();

  // Lists the folder, then looks for the eyes in the background. The folder may be the empty text.
  void scan(const std::string& folder);

  // Aligned pictures need no eyes.
  void set_aligned(bool aligned);

  // With the eyes that have been found or placed so far.
  [[nodiscard]] const FoundPairs& found() const { return found_; }

 private:
  enum Side { kPhoto, kSketch };

  struct Check {
    bool done = false;
    std::string problem;  // with reading one of the files
  };

  void list(const FoundPairs& found);
  void check_pairs();
  void show_selected();
  void place_eyes(Side side, const Eyes& eyes);
  void update_row(int row);
  void update_notes();
  [[nodiscard]] bool is_pair(int row) const;
  [[nodiscard]] bool usable(int row) const;
  [[nodiscard]] std::string verdict(int row) const;

  std::function<void()> changed_;
  FoundPairs found_;           // the rows are its pairs, then what is left out
  std::vector<Check> checks_;  // of each pair
  bool aligned_ = false;
  Owned<GtkListStore> store_;
  GtkTreeSelection* selection_ = nullptr;
  GtkWidget* totals_ = nullptr;
  GtkWidget* advice_ = nullptr;
  std::array<PictureView, 2> views_;
  Worker worker_;
};

}  // namespace facesketch::plugin
