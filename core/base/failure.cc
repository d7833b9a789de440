// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/failure.h"

#include <opencv2/core.hpp>

#include "core/base/text.h"

namespace facesketch {

Error as_error(const std::exception& failure) {
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return *error;
  const auto* in_opencv = dynamic_cast<const cv::Exception*>(&failure);
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
      (in_opencv != nullptr && in_opencv->code == cv::Error::StsNoMem)) {
    return {Fault::kMemory, _("There is not enough memory.")};
  }
  return {Fault::kInternal,
          format(_("An internal error occurred: %s"), printable(failure.what()).c_str())};
}

}  // namespace facesketch
