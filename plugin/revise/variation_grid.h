// SPDX-License-Identifier: GPL-3.0-or-later
// The faces that a witness chooses among.
#pragma once

#include "core/revise/interview.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/dialogs/worker.h"

namespace facesketch::plugin {

class VariationGrid {
 public:
  explicit VariationGrid(revise::Interview& interview);

  // `chosen` is to make that revision the current one; `changed`, to call offer() again.
  GtkWidget* widget(std::function<void(const revise::ScaleValues&)> chosen,
                    std::function<void()> changed);

  void offer(const revise::ReviseOptions& centre, revise::Showing showing);

  // How many have been on the screen since this was last asked.
  int take_count() { return std::exchange(count_, 0); }

 private:
  static constexpr int kAcross = 4;
  static constexpr int kDown = 2;

  struct Tile {
    GtkWidget* button;
    GtkWidget* image;
    revise::ScaleValues scales{};
  };

  revise::Interview& interview_;
  std::vector<Tile> tiles_;
  GtkWidget* back_ = nullptr;
  revise::ScaleValues centre_{};
  std::vector<revise::ScaleValues> trail_;  // the centres before each choice
  int round_ = 0;
  int count_ = 0;
  std::optional<std::tuple<revise::ReviseOptions, bool, bool, int>> offered_;
  Worker worker_;
};

}  // namespace facesketch::plugin
