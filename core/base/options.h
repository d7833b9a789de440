// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set. option_table.h gives each field its name, label, help and range.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>

namespace facesketch {

enum class Direction { kToSketch, kToPhoto };
enum class Method { kBest, kLiu2005, kWang2011 };
enum class Background { kPaper, kDrawn, kTransparent };

// Where a patch's neighbours are looked for.
enum class NeighbourSearch { kPreset, kPosition, kCluster };

// Eye centres in pixels, (0, 0) being the centre of the top left pixel. `left` is the eye that is
// on the viewer's left when the face is upright.
struct Eyes {
  cv::Point2f left;
  cv::Point2f right;
  bool operator==(const Eyes&) const = default;
};

// The papers' parameters that can change after training. Each default stands for "as the method
// has it" in training, and for "as the model has it" in a conversion.
struct Tuning {
  int overlap = -1;    // pixels that adjacent patches share, 0 to 31 and less than the patch
  int neighbours = 0;  // K, 1 to 50
  NeighbourSearch search = NeighbourSearch::kPreset;
  double lambda = 0;  // sparsity at synthesis, up to 2
  bool operator==(const Tuning&) const = default;
};

struct ConvertOptions {
  double detail = 1;                           // 0 to 3
  double strokes = 1;                          // 0 to 2; sketches only
  double line_weight = 1;                      // 0.25 to 3; sketches only
  double darkness = 1;                         // 0.25 to 2; sketches only
  Background background = Background::kPaper;  // sketches only
  bool colour = false;                         // photos only
  bool aligned = false;                        // the picture is cropped as the model's frame is
  std::optional<Eyes> eyes;                    // one face, placed by hand
  int face = 0;                                // counted from 1, left to right; 0 is every face
  Tuning tuning;
  bool operator==(const ConvertOptions&) const = default;
};

// A zero stands for the method's own value.
struct TrainOptions {
  Method method = Method::kBest;
  bool aligned = false;
  bool shareable = false;
  int patch = 0;     // side in pixels of the face frame, 4 to 32
  int clusters = 0;  // 1 to 64
  int atoms = 0;     // in each cluster's dictionary, 1 to 1024
  double beta = 0;   // sparsity in dictionary learning, up to 1
  Tuning tuning;
};

}  // namespace facesketch
