// SPDX-License-Identifier: GPL-3.0-or-later
// The scales on which a witness describes a face: what each measures, and what it moves.
#pragma once

#include <array>
#include <string_view>

#include "core/revise/shape.h"

namespace facesketch::revise {

struct Population;

inline constexpr int kScales = 20;
inline constexpr double kMostDeviations = 3;

// In standard deviations, in the order of scales().
using ScaleValues = std::array<double, kScales>;

enum class ScaleGroup { kWholeFace, kOutline, kEyes, kNoseAndMouth };

// One site of a frontal shape, on its own side.
struct Moving {
  const Site& site;
  Half half;
  cv::Point2f at;
  const Population& population;
};

// The words are marked with N_().
struct Scale {
  const char* name;
  const char* label;
  const char* help;
  ScaleGroup group;
  cv::Point2f (*pattern)(const Moving&);  // outwards and down
  // Null if the mesh cannot tell. Then `assumed` of the pattern is one standard deviation.
  float (*measure)(const Half&, const Population&) = nullptr;
  float assumed = 0;

  [[nodiscard]] bool is_expression() const { return name == std::string_view("smile"); }
};

const std::array<Scale, kScales>& scales();

// How each site of a whole frontal shape moves along the scale.
Shape pattern_of(const Scale& scale, const Shape& frontal, const Population& population);

// The mean of both sides.
float measure_of(const Scale& scale, const Shape& frontal, const Population& population);

// Adds to the movements of the mesh's sites those of the others, which go with the head.
Shape with_followers(Shape movements);

}  // namespace facesketch::revise
