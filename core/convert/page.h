// SPDX-License-Identifier: GPL-3.0-or-later
// Drawing on a page of a given size, with the head at one size and place.
#pragma once

#include <string>

#include "core/base/option.h"
#include "core/image/picture_file.h"
#include "core/subject/layout.h"

namespace facesketch {

enum class Framing { kWhole, kBust, kHead };
enum class Orientation { kAutomatic, kPortrait, kLandscape };

struct PageOptions {
  std::string print_size{};
  int dpi = 0;  // 0 is the picture's own, or 300 for a print
  Framing framing = Framing::kWhole;
  Orientation orientation = Orientation::kAutomatic;
  double zoom = 1;
  cv::Point2d shift{};  // of the sitter, in shares of the page
  double margin = 0;    // millimetres
  bool operator==(const PageOptions&) const = default;

  // Otherwise the result has the picture's own pixels.
  [[nodiscard]] bool makes_a_page() const { return *this != PageOptions{.dpi = dpi}; }
  [[nodiscard]] Resolution resolution(const Resolution& own) const;
};

OptionTable option_table(PageOptions& options);

// Throws Fault::kUsage for a print size that is none, and Fault::kLimit for one that is too large.
void check_print_size(const PageOptions& options);

// Throws Fault::kNoFace if the framing needs a head and the cast has none.
Page page_for(cv::Size picture, const Cast& cast, const PageOptions& options,
              const Resolution& own);

}  // namespace facesketch
