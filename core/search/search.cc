// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/search.h"

#include <functional>

#include "core/base/labels.h"
#include "core/base/text.h"

namespace facesketch {

Provenance provenance_of(const std::string& comment) {
  if (comment.find(kSyntheticLabel) != std::string::npos) return Provenance::kSynthetic;
  return comment.find(kAlteredLabel) != std::string::npos ? Provenance::kAltered
                                                          : Provenance::kDrawn;
}

const char* label_of(Provenance provenance) {
  if (provenance == Provenance::kDrawn) return "";
  return provenance == Provenance::kSynthetic ? kSyntheticLabel : kAlteredLabel;
}

std::string Sketch::note() const {
  const std::string own = printable(name);
  std::vector<std::string> notes;
  if (!stands_for.empty()) {
    notes.push_back(format(
        _("“%s” is a synthetic photo, so the search uses the drawing that it was made from, “%s”."),
        printable(stands_for).c_str(), own.c_str()));
  }
  if (provenance == Provenance::kSynthetic) {
    notes.push_back(format(_("“%s” is labelled as a synthetic photo, which has details that nobody "
                             "saw. Search with the drawing that it was made from."),
                           own.c_str()));
  } else if (provenance == Provenance::kAltered) {
    notes.push_back(format(_("“%s” is labelled as altered: its face was revised with facesketch."),
                           own.c_str()));
  }
  return joined(notes, " ", std::identity());
}

std::string Search::name() const {
  return joined(sketches, " + ", [](const Sketch& sketch) { return sketch.name; });
}

const char* search_caution() {
  return _(
      "These candidates are leads for a person to review, not identifications. The subject "
      "may not be in the gallery. A score only orders the list: it is not a probability.");
}

const char* witness_caution() {
  return _(
      "This list is not a line-up. Do not show it to a witness: seeing these faces can change what "
      "they remember.");
}

}  // namespace facesketch
