// SPDX-License-Identifier: GPL-3.0-or-later
// Setting one drawing into another. A small head is drawn on a sheet of its own, with a finer
// point.
#pragma once

#include "core/marks/drawing.h"

namespace facesketch {

// The heads, of heads_on(layout.picture), that the fine sheet or its point is too coarse for.
std::vector<Eyes> small_heads(const Layout& layout);

// The point for such a head, in pixels of the fine sheet of its close_up_of.
double close_up_point(const Layout& whole, const Layout& close);

struct CloseUp {
  Drawing drawing;
  cv::Matx23d whole_from_own;  // of their sheets
  Eyes head;                   // on the whole's
};

Drawing with_close_ups(Drawing whole, const std::vector<CloseUp>& close_ups);

// The strokes of `inside` where `share`, which covers both sheets, is 255; and all else of
// `outside`.
Drawing spliced(Drawing inside, const cv::Mat1b& share, Drawing outside);

}  // namespace facesketch
