// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to sketch and sketch to photo: the pipeline from a picture to its layers.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/options.h"
#include "core/base/progress.h"
#include "core/synthesis/layers.h"
#include "core/synthesis/render.h"
#include "core/synthesis/synthesiser.h"

namespace facesketch {

// Converts one picture, remembering each stage so that a change of options redoes only the stages
// that it affects. One thread at a time may use it.
class Converter {
 public:
  // If `selection` is given (the picture's size), only faces where it is not zero are drawn.
  Converter(std::shared_ptr<const Synthesiser> synthesiser, cv::Mat3b picture,
            cv::Mat1b selection = {});
  ~Converter();
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // The faces found, left to right, as ConvertOptions::face counts them. There may be none.
  const std::vector<Eyes>& found_faces();

  // The faces that these options draw. Throws Fault::kNoFace if there is none.
  std::vector<Eyes> chosen_faces(const ConvertOptions& options);

  // Views at full size join without a seam, so a large picture can be rendered in tiles.
  // Background::kTransparent renders as kPaper; see graphite_on_alpha.
  Layers render(const ConvertOptions& options, const View& view, const Progress& progress = {});

  // The whole picture at its own size.
  Layers render(const ConvertOptions& options, const Progress& progress = {});

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace facesketch
