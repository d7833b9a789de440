// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to sketch and sketch to photo: the pipeline from a picture to its layers.
#pragma once

#include "core/base/memo.h"
#include "core/convert/convert_options.h"
#include "core/estimate/estimate.h"
#include "core/image/render.h"
#include "core/marks/drawing.h"

namespace facesketch {

struct Input {
  cv::Mat3b picture;
  cv::Mat1b alpha{};
  cv::Mat1b selection{};  // if given, only the faces that it touches are drawn
};

// A result that is ready to be rendered. Any threads may do that at once.
struct Conversion {
  Scene scene;
  Renderer renderer;
  std::shared_ptr<const Drawing> drawing{};  // of a sketch

  [[nodiscard]] Layers render(const View& view, const Progress& progress = {}) const;
  // The whole picture at its own size.
  [[nodiscard]] Layers render(const Progress& progress = {}) const;
  // The same, with the layers merged.
  [[nodiscard]] cv::Mat picture(const Progress& progress = {}) const;
  [[nodiscard]] cv::Mat1b matte() const;

  // What the user should know of how the picture was taken; mostly empty.
  [[nodiscard]] std::string note() const;
};

// The stages of converting one input with one synthesiser. A preview keeps it between calls, so
// that a change of options redoes only the stages that it affects.
struct StageCache {
  using Analysed = std::pair<Layout, std::string>;  // and the mask's file
  using Drawn = std::pair<Analysed, bool>;          // and whether the background is drawn
  Memo<bool, Heads> found;
  Memo<std::vector<Eyes>, Heads> corrected;
  Memo<Analysed, Scene> scene;
  Memo<Drawn, Scene> drawn;
  Memo<std::pair<Drawn, Tuning>, Estimate> estimate;
  Memo<Drawn, Study> study;
  Memo<Drawn, std::vector<Valley>> valleys;
  Memo<std::tuple<Drawn, Tuning, SketchOptions, double>, std::shared_ptr<const Drawing>> drawing;

  // With the eyes that were placed. The faces are in the order in which FaceChoice counts them.
  const Heads& heads(const Input& input, const FaceChoice& choice);
};

Conversion convert(const Input& input, const Synthesiser& synthesiser, ConvertOptions options,
                   const Progress& progress, StageCache& cache);
Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options = {}, const Progress& progress = {});

// The kinds of layer that a conversion gives, bottom first.
std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options);

}  // namespace facesketch
