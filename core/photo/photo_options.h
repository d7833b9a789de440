// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set about a synthetic photo.
#pragma once

#include "core/base/option.h"
#include "core/image/colour_option.h"

namespace facesketch {

enum class Sex { kUnknown, kFemale, kMale };

struct PhotoOptions {
  bool colour = false;
  OptionalColour skin{};  // of the cheeks
  OptionalColour hair{};
  OptionalColour eyes{};
  int age = 0;  // years; 0 is unknown
  Sex sex = Sex::kUnknown;
  bool caption = false;
  bool operator==(const PhotoOptions&) const = default;

  [[nodiscard]] bool in_colour() const { return colour || skin || hair || eyes; }
  [[nodiscard]] bool describes() const {
    return skin || hair || eyes || age > 0 || sex != Sex::kUnknown;
  }
};

OptionTable option_table(PhotoOptions& options);

}  // namespace facesketch
