// SPDX-License-Identifier: GPL-3.0-or-later
// A result that is already in an image: what it was made from, and how both have moved since.
#pragma once

#include "core/convert/local_change.h"
#include "plugin/layers/made_group.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

// The group that was made in this direction and is, or holds, the layer; else kNoItem.
Item earlier_result(Item layer, Direction direction);

// What the group was made from, which for a print is in another image. Throws an Error that says
// what to do if that is gone.
Item source_of(Item group);

// Of the layers that we gave it.
cv::Rect bounds_of_result(Item group);

// A result on a page of its own, in an image that may have been edited.
struct Print {
  Page page;
  cv::Matx23d image_from_page;
};

std::optional<Print> print_of(Item group);

// The pixels of source_of, and guesses at how those have moved since the group was made.
struct EarlierSource {
  Source source;
  std::vector<cv::Matx23d> hints;
};

EarlierSource read_source_of(Item group);

// What is selected in the group's image, on its source. It has no outline if nothing is.
LocalChange selected_in(Item group, const Source& source);

// Attaches all that the functions above read. Another image than the group's is not changed.
void record(Item group, const Recipe& made, Item source, const std::optional<Print>& print);

}  // namespace facesketch::plugin
