// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/failure.h"

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

std::string describe(const std::exception& failure) {
  if (dynamic_cast<const Error*>(&failure) != nullptr) return failure.what();
  const auto* in_opencv = dynamic_cast<const cv::Exception*>(&failure);
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
      (in_opencv != nullptr && in_opencv->code == cv::Error::StsNoMem)) {
    return _("There is not enough memory.");
  }
  return format(_("An internal error occurred: %s"), printable(failure.what()).c_str());
}

}  // namespace facesketch
