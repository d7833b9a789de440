// SPDX-License-Identifier: GPL-3.0-or-later
// The ranked thumbnails of a search, each with its buttons for a second look.
#pragma once

#include <functional>
#include <vector>

#include "core/search/gallery.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/dialogs/worker.h"

namespace facesketch::plugin {

class CandidateList {
 public:
  struct Handlers {
    std::function<void()> selected;
    std::function<void()> opened;  // by a double click
    // The selected candidate's buttons have been changed to this.
    std::function<void(bool resembles, bool ruled_out)> marked;
  };

  explicit CandidateList(Handlers handlers);
  ~CandidateList();
  CandidateList(const CandidateList&) = delete;
  CandidateList& operator=(const CandidateList&) = delete;

  // Makes the widget; to be called once.
  GtkWidget* widget();

  // Selects the first. The thumbnails follow as the photos are read.
  void show(const std::vector<Candidate>& candidates);

  // Sets the buttons for the same candidates.
  void show_opinions(const std::vector<Candidate>& candidates);

  // The place in the ranking, from 0; -1 if there are no candidates.
  [[nodiscard]] int selected() const { return selected_; }

 private:
  struct Card {
    GtkWidget* whole;
    GtkWidget* image;
    GtkWidget* choice;
    GtkWidget* resembles;
    GtkWidget* ruled_out;
  };

  Card new_card(const Candidate& candidate);
  // In as many columns as there is room for.
  void arrange();

  Handlers handlers_;
  GtkWidget* pane_ = nullptr;
  GtkWidget* rows_ = nullptr;
  std::vector<Card> cards_;
  int columns_ = 0;
  int selected_ = -1;
  bool setting_buttons_ = false;
  guint arranging_ = 0;  // the idle source, while there is one
  Worker worker_;
};

}  // namespace facesketch::plugin
