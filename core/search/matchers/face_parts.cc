// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/face_parts.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/frame.h"
#include "core/face/head.h"

namespace facesketch {
namespace {

// `at` is in eye distances from between the eyes, with x to either side.
struct Part {
  const char* name;
  bool within_face;
  bool (*holds)(cv::Point2f at);
};

const std::vector<Part> kParts = {
    {"hair", false,
     [](cv::Point2f at) {
       return std::hypot(at.x / 1.15F, (at.y - 0.6F) / 1.45F) > 1 && at.y < 1.4F;
     }},
    {"forehead", false, [](cv::Point2f at) { return at.y < -0.55F && at.x < 1.1F; }},
    {"brows", true, [](cv::Point2f at) { return at.y > -0.65F && at.y < -0.15F && at.x < 1.1F; }},
    {"glasses", true, [](cv::Point2f at) { return std::abs(at.y) < 0.5F && at.x < 1.4F; }},
    {"eyes", true,
     [](cv::Point2f at) { return std::abs(at.y) < 0.25F && at.x > 0.15F && at.x < 1; }},
    {"ears", false, [](cv::Point2f at) { return at.y > -0.3F && at.y < 1.1F && at.x > 1.15F; }},
    {"nose", true, [](cv::Point2f at) { return at.y > 0.1F && at.y < 0.9F && at.x < 0.45F; }},
    {"moustache", true, [](cv::Point2f at) { return at.y > 0.7F && at.y < 1.25F && at.x < 0.65F; }},
    {"mouth", true, [](cv::Point2f at) { return at.y > 0.9F && at.y < 1.45F && at.x < 0.65F; }},
    {"beard", true, [](cv::Point2f at) { return at.y > 0.85F || (at.y > 0.45F && at.x > 0.8F); }},
    {"chin", true, [](cv::Point2f at) { return at.y > 1.45F; }}};

}  // namespace

Heeded heeded_without(const std::string& ignored) {
  constexpr int kLeastCells = kCells / 12;
  const Eyes eyes = Frame().eyes;
  Heeded heeded{cv::Mat1f::ones(1, kCells), true};
  for (const std::string& name : split(ignored, ",; ")) {
    const auto part = std::ranges::find(kParts, folded(name), &Part::name);
    if (part == kParts.end()) {
      throw Error(Fault::kUsage,
                  format(_("“%s” is no part that can be ignored. The parts are: %s."),
                         printable(name).c_str(),
                         joined(kParts, ", ", [](const Part& one) { return one.name; }).c_str()));
    }
    heeded.whole_face &= !part->within_face;
    for (int cell = 0; cell < kCells; ++cell) {
      const cv::Point2f at = (cell_centre(cell) - between(eyes)) / eye_distance(eyes);
      if (part->holds({std::abs(at.x), at.y})) heeded.cells(cell) = 0;
    }
  }
  if (cv::countNonZero(heeded.cells) < kLeastCells)
    throw Error(Fault::kUsage, _("Too little of the face is left to compare."));
  return heeded;
}

}  // namespace facesketch
