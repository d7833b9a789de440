// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/mask_file.h"

#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"

namespace facesketch {

cv::Mat1b read_mask(const std::filesystem::path& file, cv::Size picture) {
  constexpr double kMostStretch = 0.02;
  const Picture read = load_picture(file);
  cv::Mat1b mask = grey_of(read.pixels);
  if (!read.alpha.empty()) mask -= ~read.alpha;
  if (std::abs(mask.size().aspectRatio() / picture.aspectRatio() - 1) > kMostStretch) {
    throw Error(
        Fault::kUnsuited,
        format(_("The mask “%s” is %d×%d, which is not the shape of the picture, %d×%d."),
               display_name(file).c_str(), mask.cols, mask.rows, picture.width, picture.height));
  }
  if (cv::countNonZero(mask) == 0) {
    throw Error(Fault::kUnsuited,
                format(_("The mask “%s” has no white, so nothing would be drawn."),
                       display_name(file).c_str()));
  }
  return mask;
}

}  // namespace facesketch
