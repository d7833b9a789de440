// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/second_look.h"

#include "core/base/text.h"

namespace facesketch::plugin {

void SecondLook::set(Candidate& candidate, const Opinion& opinion) {
  begun_ = true;
  opinions_[candidate.name()] = candidate.opinion = opinion;
}

void SecondLook::clear_marks(Ranking& ranking) {
  for (auto& [name, opinion] : opinions_) opinion = {.note = opinion.note};
  begin_round(ranking);
}

void SecondLook::end_round(const SearchResult* seen, SearchOptions& next) {
  if (begun_ && seen != nullptr) {
    rounds_.push_back({flags_of(seen->search.options) + ' ' + flags_of(seen->gallery.records),
                       seen->search.ranking.candidates});
  }
  const auto names = [&](bool Opinion::*mark) {
    std::vector<std::string> marked;
    for (const auto& [name, opinion] : opinions_) {
      if (opinion.*mark) marked.push_back(name);
    }
    return joined(marked, ";", std::identity());
  };
  next.more_like = names(&Opinion::resembles);
  next.reject = names(&Opinion::ruled_out);
}

void SecondLook::leave_folder(SearchOptions& next) {
  opinions_.clear();
  end_round(nullptr, next);
}

void SecondLook::begin_round(Ranking& ranking) const {
  ranking.earlier = rounds_;
  for (Candidate& candidate : ranking.candidates) {
    const auto said = opinions_.find(candidate.name());
    if (said != opinions_.end()) candidate.opinion = said->second;
  }
}

}  // namespace facesketch::plugin
