// SPDX-License-Identifier: GPL-3.0-or-later
// A trained model.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/base/archive.h"
#include "core/face/frame.h"
#include "core/image/colour_option.h"
#include "core/model/presets.h"

namespace facesketch {

// One cluster's joint dictionary (Wang et al., equation 7), an atom in each row.
struct Dictionary {
  cv::Mat1f input;   // derivatives of input patches; rows have unit length or are zero
  cv::Mat1f output;  // mean-removed output patches
};

// The shape of Mapping::wash: for each feature, a curve of kWashKnots points in each tone range.
inline constexpr int kWashFeatures = 10;
inline constexpr int kWashTones = 4;
inline constexpr int kWashKnots = 9;
inline constexpr int kWashTerms = kWashFeatures * kWashTones * kWashKnots;

// Grey for a sketch; Y, Cr and Cb for a photo.
constexpr int output_channels(Direction direction) {
  return direction == Direction::kToSketch ? 1 : 3;
}

// What a model knows about one direction. Outputs run from 0 to 255.
struct Mapping {
  // The exemplars, stacked top to bottom, each the size of the frame. They are the training pairs,
  // or in a shareable model averages of many.
  cv::Mat features;   // 8-bit: what patches are matched on
  cv::Mat residuals;  // 8-bit: 128 plus what the output has beyond the wash

  cv::Mat1f wash;           // kWashTerms rows, a column a channel; if the preset has one
  cv::Scalar blank;         // the output where there is nobody
  float residual_gain = 1;  // how far the exemplars are trusted

  cv::Mat1f centres;                     // of the clusters of mean-removed input patches
  std::vector<Dictionary> dictionaries;  // one for each cluster, or none

  cv::Mat1f correction;  // the weights of a SmallNetwork, or empty
};

// How the artist's pencil behaves.
struct StrokeStyle {
  float line_weight = 0;    // 0 is the finest line, 1 the broadest
  float line_darkness = 0;  // 0 to 2
  float hatch_angle = 0;    // radians, clockwise from the horizontal
  // The standard deviation of the hatching, in grey levels, at even steps from white to black.
  std::array<float, 9> grain{};

  // The nearest medium, by name, and where the drawings' colours differ from its own.
  std::string medium = "pencil";
  OptionalColour paper{};
  OptionalColour pigment{};
};

// The heads and shoulders of an artist's drawings, stacked top to bottom, to copy marks from.
struct Specimen {
  enum Part { kFigure, kSkin, kHair, kUsable };
  static constexpr int kZoom = 2;
  static constexpr int kSideBlock = 4;

  cv::Mat4b parts;    // the share of each Part; its sides are multiples of kSideBlock
  cv::Mat3b picture;  // kZoom times as large, on one evenly lit paper
  cv::Vec3b paper;
  float eye_distance = 0;  // in pixels of `parts`
  int drawings = 0;

  [[nodiscard]] bool empty() const { return drawings == 0; }
};

struct Model {
  Method method = Method::kBest;
  Parameters parameters;
  Frame frame;
  int pairs = 0;           // how many it was trained on
  bool shareable = false;  // if not, its exemplars are pictures of the people it was trained on
  int lone_drawings = 0;   // if it was trained on drawings alone, over the starter's pairs
  Mapping to_sketch;
  Mapping to_photo;
  StrokeStyle strokes;
  Specimen specimen;  // may be empty
  Archive matchers;   // written and checked by core/search

  // Set by read_model.
  std::string name;  // the file's stem
  std::string checksum;

  [[nodiscard]] bool holds_pictures() const { return !shareable || !specimen.empty(); }
  // Its exemplars are an artist's own drawings, and not averages, which have less to say.
  [[nodiscard]] bool holds_drawings() const { return !shareable; }
  [[nodiscard]] Preset preset() const { return facesketch::preset(method); }
  [[nodiscard]] const Mapping& mapping(Direction direction) const {
    return direction == Direction::kToSketch ? to_sketch : to_photo;
  }
};

}  // namespace facesketch
