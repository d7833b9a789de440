// SPDX-License-Identifier: GPL-3.0-or-later
// The group of layers that a conversion adds to an image.
#pragma once

#include <string>
#include <vector>

#include "compat.h"
#include "core/convert/convert.h"

namespace facesketch::plugin {

// On each of our layers and inner groups: its English name, and on a second line the sum of the
// pixels that it was given.
inline constexpr const char* kRoleParasite = "facesketch-layer";

struct StagedLayer {
  LayerKind kind;
  Item layer;
  uint64_t sum = 0;  // see strip_sum

  [[nodiscard]] std::string role() const { return kind.name + ("\n" + std::to_string(sum)); }
};

// Layers that are filled outside the image and join it in one go, so that a failure or Cancel on
// the way leaves the image as it was.
class ResultGroup {
 public:
  // Scripts rely on the layers' English names, so only people get them `translated`.
  ResultGroup(Image image, cv::Rect bounds, Direction direction, const ConvertOptions& options,
              bool translated);
  ~ResultGroup();
  ResultGroup(const ResultGroup&) = delete;
  ResultGroup& operator=(const ResultGroup&) = delete;

  void fill(const Conversion& conversion, const Progress& progress);

  // Puts the group directly above `layer`, or on top for kNoItem, masked by the selection.
  Item insert_above(Item layer);

  // Bottom first. Those that are not put into the image are deleted in the end.
  [[nodiscard]] const std::vector<StagedLayer>& layers() const { return layers_; }
  [[nodiscard]] Item named_group(const char* name) const;
  [[nodiscard]] const char* shown(const char* name) const;

 private:
  void write(const Layers& tile, cv::Point corner);

  Image image_;
  Direction direction_;
  bool translated_;
  std::vector<StagedLayer> layers_;
};

// Adds one of core/base/labels.h to the comment that GIMP exports with the image.
void label_image(Image image, const char* label);

// In any of the image's groups.
std::vector<Item> all_layers(Image image, Item group = kNoItem);

}  // namespace facesketch::plugin
