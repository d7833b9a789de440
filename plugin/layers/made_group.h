// SPDX-License-Identifier: GPL-3.0-or-later
// Reading a group that any release made. All that differs for those of 0.1 and 0.2 is here, and in
// core/convert/upgrade.h.
#pragma once

#include <map>

#include "core/convert/recipe.h"
#include "plugin/call/owned.h"

namespace facesketch::plugin {

inline constexpr const char* kRecipeParasite = "facesketch";

// On each of our layers and inner groups: its English name, and on a second line its PixelSum.
inline constexpr const char* kRoleParasite = "facesketch-layer";

// Tells whether a layer has been painted on, even after a flip or a quarter turn.
class PixelSum {
 public:
  void add(const cv::Mat& strip);
  [[nodiscard]] std::string text() const;

 private:
  uint64_t sum_ = 0;
  uint64_t bytes_ = 0;
};

// None unless the layer is one of our groups.
std::optional<Direction> direction_of(Item group);

// Throws an Error that names the group if its recipe cannot be used.
Recipe recipe_of(Item group);

// Our layer or inner group of that kind, or kNoItem.
Item member_of(Item group, const LayerKind& kind);

enum class Condition {
  kIntact,
  kPainted,
  kUnknown,  // the image was scaled, cropped or converted, or the group is of release 0.1
};

// Of each of our layers that the group has.
std::map<std::string, Condition> conditions_in(Item group);

// Whether it is of an earlier release, and known not to have been flipped, scaled or cropped.
bool is_old_and_unmoved(Item group);

}  // namespace facesketch::plugin
