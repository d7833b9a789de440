// SPDX-License-Identifier: GPL-3.0-or-later
// The result of a conversion, ready to be rendered. Any threads may do that at once.
#pragma once

#include <map>

#include "core/convert/stages.h"

namespace facesketch {

struct Conversion {
  Page page;
  Scene scene;          // of the page
  FaceChoice choice{};  // with people named by their places
  Renderer renderer{};
  Shared<Drawing> drawing{};  // of a sketch

  // Views, masks and paths are all of the page.
  [[nodiscard]] Layers render(const View& view, const Progress& progress = {}) const;
  // The whole picture at its own size.
  [[nodiscard]] Layers render(const Progress& progress = {}) const;
  // The same with the layers merged.
  [[nodiscard]] cv::Mat picture(const Progress& progress = {}) const;
  // That under the empty name, and what side_files names.
  [[nodiscard]] std::map<std::string, cv::Mat> files(const Progress& progress = {}) const;
  [[nodiscard]] cv::Mat1b matte() const;
  [[nodiscard]] cv::Mat3b parts() const;  // see Part; black beyond the matte
  [[nodiscard]] cv::Mat1b mask_of(Region region) const;
  [[nodiscard]] std::vector<Path> contours() const;

  // Of the faces that are drawn, in the source.
  [[nodiscard]] std::vector<Eyes> eyes() const;

  // What the user should know of how the picture was taken; mostly empty.
  [[nodiscard]] std::string note() const;
};

// The kinds of layer that a conversion gives, bottom first.
std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options);

// As in STEM.NAME.png: the layers that as_files gives, the matte and the parts.
std::vector<std::string> side_files(Direction direction, const ConvertOptions& options);

}  // namespace facesketch
