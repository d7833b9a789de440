// SPDX-License-Identifier: GPL-3.0-or-later
// The group of layers that a conversion adds to an image.
#pragma once

#include <string>
#include <vector>

#include "compat.h"
#include "core/convert/convert.h"
#include "core/image/layers.h"
#include "core/model/model.h"

namespace facesketch::plugin {

// How a result was made, as a key file that names no folder.
std::string recipe(const Model& model, ConvertOptions options, const std::vector<Face>& faces);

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

  // Fills the part of the layers that starts at `corner`.
  void write(const Layers& tile, cv::Point corner) const;

  // Puts the group directly above `layer`, or on top for kNoItem, masked by the selection.
  Item insert_above(Item layer, const std::string& recipe);

 private:
  [[nodiscard]] Item named_group(const char* name) const;
  [[nodiscard]] const char* shown(const char* name) const;

  Image image_;
  Direction direction_;
  bool translated_;
  std::vector<LayerKind> kinds_;
  std::vector<Item> layers_;  // bottom first; none once they are in the image
};

}  // namespace facesketch::plugin
