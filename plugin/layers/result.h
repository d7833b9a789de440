// SPDX-License-Identifier: GPL-3.0-or-later
// The group of layers that a conversion adds to an image.
#pragma once

#include <string>
#include <vector>

#include "compat.h"
#include "core/convert/convert.h"
#include "core/image/warp.h"
#include "plugin/layers/made_group.h"

namespace facesketch::plugin {

struct StagedLayer {
  LayerKind kind;
  Item layer;
  PixelSum sum{};

  [[nodiscard]] std::string role() const { return kind.name + ("\n" + sum.text()); }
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

  // `result_from_page` is for a print whose image has been flipped, scaled or cropped.
  void fill(const Conversion& conversion, const Progress& progress,
            const cv::Matx23d& result_from_page = shifting({}));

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

}  // namespace facesketch::plugin
