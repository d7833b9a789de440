// SPDX-License-Identifier: GPL-3.0-or-later
// Drawing on a page of a given size, with the head at one size and place.
#pragma once

#include <string>

#include "core/base/option.h"
#include "core/image/picture_file.h"
#include "core/subject/layout.h"

namespace facesketch {

enum class Framing { kWhole, kBust, kHead };

struct PageOptions {
  std::string print_size{};
  int dpi = 0;  // 0 is the picture's own, or 300 for a print
  Framing framing = Framing::kWhole;
  bool operator==(const PageOptions&) const = default;

  // Otherwise the result has the picture's own pixels.
  [[nodiscard]] bool makes_a_page() const {
    return !print_size.empty() || framing != Framing::kWhole;
  }
  [[nodiscard]] Resolution resolution(const Resolution& own) const;
};

OptionTable option_table(PageOptions& options);

// Throws Fault::kUsage for a print size that is none, and Fault::kLimit for one that is too large.
void check_print_size(const PageOptions& options);

struct Page {
  cv::Size size;    // in pixels
  cv::Rect region;  // of the picture; it may reach beyond it
  bool operator==(const Page&) const = default;

  [[nodiscard]] cv::Matx23d from_picture() const;

  // The region of `sheet`, which covers the picture, at a size that holds its detail. Where the
  // picture ends within the page, it fades to `blank`.
  [[nodiscard]] cv::Mat cut(const cv::Mat& sheet, cv::Size picture, double blank) const;
};

// Throws Fault::kNoFace if the framing needs a head and the cast has none.
Page page_for(cv::Size picture, const Cast& cast, const PageOptions& options);

}  // namespace facesketch
