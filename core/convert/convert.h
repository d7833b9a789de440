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
  Page page;
  Scene scene;  // of the page
  bool shows_nobody = false;
  std::vector<int> left_out{};  // with a selection: the faces that are not drawn, by number
  Renderer renderer{};
  std::shared_ptr<const Drawing> drawing{};  // of a sketch

  // Views, masks and paths are all of the page.
  [[nodiscard]] Layers render(const View& view, const Progress& progress = {}) const;
  // The whole picture at its own size.
  [[nodiscard]] Layers render(const Progress& progress = {}) const;
  // The same with the layers merged, after those that as_files gives if they are wanted.
  [[nodiscard]] std::vector<cv::Mat> pictures(bool with_layers, const Progress& progress) const;
  [[nodiscard]] cv::Mat picture(const Progress& progress = {}) const {
    return pictures(false, progress).back();
  }
  [[nodiscard]] cv::Mat1b matte() const;
  [[nodiscard]] cv::Mat1b mask_of(Region region) const;
  [[nodiscard]] std::vector<Path> contours() const;

  // Of those that are drawn, in the picture.
  [[nodiscard]] std::vector<Eyes> eyes() const;

  // What the user should know of how the picture was taken; mostly empty.
  [[nodiscard]] std::string note() const;
};

// The stages of converting one input with one synthesiser. A preview keeps it between calls, so
// that a change of options redoes only the stages that it affects.
struct StageCache {
  using Found = std::tuple<Page, Layout, std::string>;  // and the mask's file
  using Analysed = std::pair<Found, std::vector<TouchUp>>;
  using Drawn = std::pair<Analysed, bool>;  // and whether the background is drawn

  struct Stages {
    Memo<Analysed, Scene> scene;
    Memo<Drawn, Scene> drawn;
    Memo<std::pair<Drawn, Tuning>, Estimate> estimate;
    Memo<Drawn, Study> study;
    Memo<Drawn, std::vector<Valley>> valleys;
    Memo<std::tuple<Drawn, Tuning, SketchOptions, double>, std::shared_ptr<const Drawing>> drawing;
  };

  Memo<bool, Heads> found;
  Memo<std::array<std::vector<Eyes>, 2>, Heads> corrected;
  Memo<Found, Sheets> sheets;
  Memo<Found, cv::Mat1b> matte;
  Stages finished;
  Stages draft;

  // With the eyes that were placed. The faces are in the order in which FaceChoice counts them.
  const Heads& heads(const Input& input, const FaceChoice& choice);
};

// A draft has the same look from fewer, broader marks on smaller sheets, in a fraction of the time.
enum class Finish { kDraft, kFinished };

Conversion convert(const Input& input, const Synthesiser& synthesiser, ConvertOptions options,
                   const Progress& progress, StageCache& cache, Finish finish = Finish::kFinished);
Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options = {}, const Progress& progress = {});

// Throws for options that no picture could be converted with.
void check_options(const Synthesiser& synthesiser, ConvertOptions options);

// The kinds of layer that a conversion gives, bottom first.
std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options);

}  // namespace facesketch
