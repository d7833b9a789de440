// SPDX-License-Identifier: GPL-3.0-or-later
// All that users may ask of a revision. Each option is declared once, in a table.
#pragma once

#include <optional>

#include "core/base/option.h"
#include "core/image/colour_option.h"
#include "core/revise/population.h"
#include "core/revise/scales.h"

namespace facesketch::revise {

enum class Beard { kNone, kStubble, kMoustache, kGoatee, kFull };
enum class Glasses { kNone, kRound, kSquare, kDark };

// What can be moved whole.
struct Feature {
  const char* name;
  int handle;  // the site at which it is held
  int side;    // 0 for both
  std::vector<Part> parts;
  std::vector<int> sites{};  // beside those of the parts
};

inline constexpr int kFeatures = 11;
inline constexpr float kLongestMove = 0.25F;  // eye distances, each way
const std::array<Feature, kFeatures>& features();

struct Revision {
  ScaleValues scales{};
  std::array<cv::Point2f, kFeatures> moves{};  // in the face frame
  int age_from = 0;                            // years; 0 is not given
  int age_to = 0;
  Sex sex = Sex::kUnknown;
  Beard beard = Beard::kNone;
  OptionalColour beard_colour{};
  Glasses glasses = Glasses::kNone;
  double caricature = 0;
  bool operator==(const Revision&) const = default;

  [[nodiscard]] int age_before() const { return age_from > 0 ? age_from : kUsualAge; }
  [[nodiscard]] int age_after() const { return age_to > 0 ? age_to : age_before(); }
  [[nodiscard]] bool changes_nothing() const;
};

enum class Kind { kAutomatic, kPhoto, kDrawing };

// What a revision starts from.
struct Origin {
  bool start = false;
  bool morph = false;
  Kind kind = Kind::kAutomatic;
  int face = 0;  // counted from 1, left to right; 0 is the largest
  std::optional<Eyes> eyes{};
  bool operator==(const Origin&) const = default;
};

struct ReviseOptions {
  Revision revision{};
  Origin origin{};
  bool operator==(const ReviseOptions&) const = default;

  // An average face is drawn at the age that is asked for, and so is not aged.
  [[nodiscard]] Revision to_apply() const;
  [[nodiscard]] bool alters() const {
    return origin.start || origin.morph || !revision.changes_nothing();
  }
};

OptionTable option_table(ReviseOptions& options);

// A number for each scale, in place of the one text of --set.
OptionTable option_table(ScaleValues& values);

// `earlier`, but for each scale, move and other option that is given in `options`.
ReviseOptions continued(ReviseOptions earlier, ReviseOptions options);

// As a command line has them.
std::string options_text(ReviseOptions options);

}  // namespace facesketch::revise
