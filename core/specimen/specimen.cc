// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/specimen.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/marks/study.h"
#include "core/specimen/scan.h"

namespace facesketch {
namespace {

// The largest head, or the middle of a drawing that has none.
struct Subject {
  cv::Mat3b picture;  // upright
  Cast cast;
  Eyes eyes;
};

Subject subject_of(const cv::Mat3b& drawing) {
  constexpr float kSidesInEyeDistances = 6.5F;
  const Heads heads = find_heads(drawing);
  const std::vector<Face>& found = heads.faces.empty() ? heads.profiles : heads.faces;
  if (found.empty()) {
    const cv::Point2f middle = cv::Point2f(cv::Point(drawing.size())) / 2;
    const cv::Point2f half(std::sqrt(middle.x * middle.y) / kSidesInEyeDistances, 0);
    return {drawing, {}, {middle - half, middle + half}};
  }
  const Face largest =
      std::ranges::max(found, {}, [](const Face& face) { return eye_distance(head_of(face)); });
  const Turn turn = turn_to_upright({largest}, drawing.size());
  const std::vector<Face> upright = transformed(turn.transform(), std::vector{largest});
  return {turn(drawing), heads.faces.empty() ? Cast{{}, upright} : Cast{upright},
          head_of(upright[0])};
}

// Captions and stamps are seldom this near to the head.
cv::Rect box_around(const Subject& subject) {
  constexpr double kBorder = 0.03;
  const cv::Rect2f bust(-2.3F, -2.7F, 4.6F, 5.5F);  // in eye distances
  const auto distance = static_cast<float>(eye_distance(subject.eyes));
  const cv::Size size = subject.picture.size();
  const cv::Point border(scaled(size, kBorder));
  return cv::Rect(
             cv::Rect2f(between(subject.eyes) + bust.tl() * distance, bust.size() * distance)) &
         cv::Rect(border, cv::Point(size) - border);
}

cv::Size in_blocks(cv::Size size, double scale) {
  constexpr int kFewestBlocks = 16;
  const cv::Size blocks = scaled(size, scale / Specimen::kSideBlock);
  return cv::Size(std::max(kFewestBlocks, blocks.width), std::max(kFewestBlocks, blocks.height)) *
         Specimen::kSideBlock;
}

// The eyes, nostrils and mouth belong to that sitter, and are never copied.
cv::Mat4b parts_of(const cv::Mat3b& picture, const Cast& cast) {
  constexpr int kFaintestFeature = 60;
  const cv::Size size = picture.size();
  if (cast.faces.empty() && cast.profiles.empty()) return {size, cv::Vec4b(255, 0, 0, 255)};
  const Study study =
      study_of(analyse({picture}, layout_around(size, cast, Frame()), SceneKind::kDrawing));
  const auto levels = [&](const cv::Mat1f& shares) { return levels_of(resized(shares, size)); };
  cv::Mat1b figure = levels(study.mask);
  fill_on_face(figure, transformed(resizing(study.size, size), study.heads.at(0)), {0, 0.2F},
               {0.95F, 1.4F});
  const std::array<cv::Mat, 4> planes = {figure, levels(study.skin),
                                         levels(study.hair + study.short_hair),
                                         levels(study.features) < kFaintestFeature};
  cv::Mat4b parts;
  cv::merge(planes.data(), planes.size(), parts);
  return parts;
}

// What lies around the sitter, unless that is a shaded background: then the lights of the face.
cv::Vec3b paper_of(const Specimen& specimen) {
  constexpr int kLeastSkin = 100;  // pixels
  constexpr int kOffFigure = 20;
  // Quantiles of the grey levels.
  constexpr double kPaperAround = 0.65;
  constexpr double kMiddleOfFace = 0.45;
  constexpr double kLightsOfFace = 0.88;
  constexpr int kSameLevel = 4;
  const cv::Mat3b picture = blurred(resized(specimen.picture, specimen.parts.size()), 1);
  const cv::Mat1b grey = grey_of(picture);
  cv::Mat1b face = usable_part(specimen, Specimen::kSkin);
  if (cv::countNonZero(face) < kLeastSkin) face = 255;
  cv::Mat1b where = channel_of(specimen.parts, Specimen::kFigure) < kOffFigure;
  int level = percentile(grey, kPaperAround, where);
  if (level < percentile(grey, kMiddleOfFace, face)) {
    where = face;
    level = percentile(grey, kLightsOfFace, face);
  }
  const cv::Scalar colour = cv::mean(picture, where & (cv::abs(grey - level) < kSameLevel));
  return cv::Vec3d(colour[0], colour[1], colour[2]);
}

void move_to_paper(Specimen& specimen, const cv::Vec3b& paper) {
  cv::Mat3b moved;
  cv::multiply(specimen.picture, gain_to_paper(specimen, paper), moved);
  specimen.picture = moved;
  specimen.paper = paper;
}

// Scanners and lamps tint what is grey, and dim what is white.
void remove_cast(Specimen& specimen) {
  constexpr double kMostOfIt = 0.97;
  constexpr int kFaintestTint = 7;
  constexpr int kDimmestWhite = 236;
  constexpr double kScale = 0.1;
  const cv::Mat3b small = resized(specimen.picture, scaled(specimen.picture.size(), kScale));
  std::vector<cv::Mat1b> planes;
  cv::split(small, planes);
  const cv::Mat1b tint =
      cv::max(cv::Mat(cv::abs(planes[0] - planes[1])), cv::Mat(cv::abs(planes[2] - planes[1])));
  if (percentile(tint, kMostOfIt) >= kFaintestTint) return;
  cv::cvtColor(grey_of(specimen.picture), specimen.picture, cv::COLOR_GRAY2RGB);
  specimen.paper = cv::Vec3b::all(cv::saturate_cast<uint8_t>(lightness(specimen.paper)));
  if (specimen.paper[0] >= kDimmestWhite) move_to_paper(specimen, cv::Vec3b::all(255));
}

// Leaves a rim, for the outline and the ends of the hair, and beyond it some bare paper.
void clear_background(Specimen& specimen) {
  constexpr double kRim = 0.03;  // eye distances
  constexpr double kGain = 2.5;  // so that the edge of the figure is kept whole
  const double rim = kRim * specimen.eye_distance;
  const cv::Mat1b figure = channel_of(specimen.parts, Specimen::kFigure);
  const cv::Mat1f kept = resized(shares_of(blurred(figure, rim) * kGain), specimen.picture.size());
  cv::blendLinear(specimen.picture, cv::Mat3b(kept.size(), specimen.paper), kept, cv::Mat(1 - kept),
                  specimen.picture);
  cv::insertChannel(channel_of(specimen.parts, Specimen::kUsable) & (blurred(figure, 4 * rim) > 1),
                    specimen.parts, Specimen::kUsable);
}

Specimen specimen_of(const cv::Mat3b& drawing) {
  constexpr double kFewestEyePixels = 32;
  constexpr double kMostEyePixels = 128;
  constexpr int kFaintestMarks = 10;
  constexpr double kSpecks = 0.005;  // the share of the pixels
  check_could_show_a_face(drawing);
  const Subject subject = subject_of(drawing);
  const cv::Rect box = box_around(subject);
  const double distance = eye_distance(subject.eyes);
  Specimen specimen{
      .parts = {},
      .picture = {},
      .paper = {},
      .eye_distance = static_cast<float>(std::clamp(distance, kFewestEyePixels, kMostEyePixels)),
      .drawings = 1};
  const cv::Size size = in_blocks(box.size(), specimen.eye_distance / distance);
  specimen.picture = zoomed(descreened(subject.picture(box)), size * Specimen::kZoom);
  light_evenly(specimen.picture, Specimen::kZoom * specimen.eye_distance);
  const cv::Matx23d parts_from_picture = chained(resizing(box.size(), size), shifting(-box.tl()));
  specimen.parts = parts_of(resized(specimen.picture, size),
                            {transformed(parts_from_picture, subject.cast.faces),
                             transformed(parts_from_picture, subject.cast.profiles)});
  specimen.paper = paper_of(specimen);
  remove_cast(specimen);
  clear_background(specimen);
  const cv::Mat1b grey = grey_of(specimen.picture);
  if (percentile(grey, 1 - kSpecks) - percentile(grey, kSpecks) < kFaintestMarks) {
    throw Error(Fault::kUnsuited, _("The drawing shows no marks to copy."));
  }
  return specimen;
}

}  // namespace

cv::Scalar gain_to_paper(const Specimen& specimen, const cv::Vec3b& paper) {
  cv::Scalar gain;
  for (int c = 0; c < 3; ++c) gain[c] = paper[c] / std::max<double>(1, specimen.paper[c]);
  return gain;
}

cv::Mat1b usable_part(const Specimen& specimen, Specimen::Part part) {
  constexpr int kSurely = 160;
  return (channel_of(specimen.parts, part) > kSurely) &
         channel_of(specimen.parts, Specimen::kUsable);
}

Specimen read_specimen(const std::filesystem::path& file) {
  const cv::Mat3b drawing = read_picture(file);
  try {
    return specimen_of(drawing);
  } catch (const Error& error) {
    throw Error(error.fault(),
                format(_("Cannot draw like “%s”. %s"), display_name(file).c_str(), error.what()));
  }
}

Specimen joined(const std::vector<Specimen>& specimens) {
  constexpr int kSeam = 2;  // rows that no patch may cross
  const Specimen& first = specimens.at(0);
  Specimen all{.parts = {},
               .picture = {},
               .paper = first.paper,
               .eye_distance = 0,
               .drawings = static_cast<int>(specimens.size())};
  for (const Specimen& one : specimens)
    all.eye_distance += one.eye_distance / static_cast<float>(all.drawings);
  const auto size_of = [&](const Specimen& one) {
    return in_blocks(one.parts.size(), all.eye_distance / one.eye_distance);
  };
  int width = 0;
  for (const Specimen& one : specimens) width = std::max(width, size_of(one).width);
  for (Specimen one : specimens) {
    const cv::Size size = size_of(one);
    move_to_paper(one, first.paper);
    cv::Mat4b parts;
    cv::Mat3b picture;
    cv::copyMakeBorder(resized(one.parts, size), parts, 0, 0, 0, width - size.width,
                       cv::BORDER_CONSTANT);
    parts.rowRange(0, kSeam) = cv::Vec4b();
    cv::copyMakeBorder(resized(one.picture, size * Specimen::kZoom), picture, 0, 0, 0,
                       Specimen::kZoom * (width - size.width), cv::BORDER_REPLICATE);
    all.parts.push_back(parts);
    all.picture.push_back(picture);
  }
  return all;
}

}  // namespace facesketch
