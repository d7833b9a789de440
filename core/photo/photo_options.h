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
  OptionalColour beard{};
  OptionalColour eyes{};
  OptionalColour clothes{};
  int age = 0;  // years; 0 is unknown
  Sex sex = Sex::kUnknown;
  bool caption = false;
  std::string case_name{};  // for the caption
  bool operator==(const PhotoOptions&) const = default;

  [[nodiscard]] bool names_a_colour() const { return skin || hair || beard || eyes || clothes; }
  [[nodiscard]] bool in_colour() const { return colour || names_a_colour(); }
  [[nodiscard]] bool describes() const {
    return names_a_colour() || age > 0 || sex != Sex::kUnknown;
  }
  [[nodiscard]] bool captioned() const { return caption || !case_name.empty(); }
};

OptionTable option_table(PhotoOptions& options);

}  // namespace facesketch
