// SPDX-License-Identifier: GPL-3.0-or-later
// What has been said of candidates while the dialog is open, and the lists that were seen.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "plugin/search/search_job.h"

namespace facesketch::plugin {

class SecondLook {
 public:
  // Whether anything has been said yet. From then on every list is kept for the report.
  [[nodiscard]] bool has_begun() const { return begun_; }

  void set(Candidate& candidate, const Opinion& opinion);

  // The notes stay, and so do the lists.
  void clear_marks(Ranking& ranking);

  // Before the next search. `seen` is the one that is shown, if any.
  void end_round(const SearchResult* seen, SearchOptions& next);

  // Marks are about the photos of one folder. The lists stay, as those faces have been seen.
  void leave_folder(SearchOptions& next);

  // After it.
  void begin_round(Ranking& ranking) const;

 private:
  bool begun_ = false;
  std::map<std::string, Opinion> opinions_;  // by Candidate::name
  std::vector<Round> rounds_;
};

}  // namespace facesketch::plugin
