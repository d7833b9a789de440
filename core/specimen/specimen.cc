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
#include "core/subject/paper.h"

namespace facesketch {
namespace {

constexpr double kMostEyePixels = 128;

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
  const auto distance = static_cast<float>(eye_distance(subject.eyes));
  const cv::Size size = subject.picture.size();
  const cv::Point border(scaled(size, kBorder));
  return cv::Rect(cv::Rect2f(between(subject.eyes) - cv::Point2f(2.3F, 2.7F) * distance,
                             cv::Size2f(4.6F, 5.5F) * distance)) &
         cv::Rect(border, cv::Point(size) - border);
}

cv::Size in_blocks(cv::Size size, double scale) {
  constexpr int kFewestBlocks = 16;
  const cv::Size blocks = scaled(size, scale / Specimen::kSideBlock);
  return cv::Size(std::max(kFewestBlocks, blocks.width), std::max(kFewestBlocks, blocks.height)) *
         Specimen::kSideBlock;
}

// A scan's pixels are soft when they are enlarged, which the marks were not.
cv::Mat3b zoomed(const cv::Mat3b& picture, cv::Size size) {
  constexpr double kSharpening = 0.45;
  if (size.width <= picture.cols) return resized(picture, size).clone();
  cv::Mat3b large;
  cv::resize(picture, large, size, 0, 0, cv::INTER_CUBIC);
  cv::addWeighted(large, 1 + kSharpening, blurred(large, 0.7 * size.width / picture.cols),
                  -kSharpening, 0, large);
  return large;
}

// A printed reproduction has a screen of dots, which shows as sharp peaks far out in the spectrum.
// The marks of a hand spread over it.
cv::Mat3b descreened(const cv::Mat3b& picture) {
  constexpr int kSide = 256;
  constexpr double kPeak = 14;       // times the spectrum around it
  constexpr double kCoarsest = 0.1;  // cycles a pixel
  constexpr double kSigma = 0.42;    // periods
  if (std::min(picture.cols, picture.rows) < kSide) return picture;
  cv::Mat1f middle = grey_of(
      picture({cv::Point(picture.size() - cv::Size(kSide, kSide)) / 2, cv::Size(kSide, kSide)}));
  cv::Mat1f window;
  cv::createHanningWindow(window, middle.size(), CV_32F);
  cv::Mat2f spectrum;
  cv::dft(cv::Mat1f(middle - cv::mean(middle)[0]).mul(window), spectrum, cv::DFT_COMPLEX_OUTPUT);
  const cv::Mat1f power =
      for_pixels([](const cv::Vec2f& wave) { return std::sqrt(wave.dot(wave)); }, spectrum);
  const cv::Mat1f standing = power / (blurred(power, 8) + 1e-3);
  const auto frequency = [](cv::Point2f at) {
    return std::hypot(std::min(at.x, kSide - at.x), std::min(at.y, kSide - at.y)) / kSide;
  };
  double peak = 0;
  cv::Point place;
  cv::minMaxLoc(standing, nullptr, &peak, nullptr, &place,
                for_places(middle.size(), frequency) > kCoarsest);
  return peak > kPeak ? cv::Mat3b(blurred(picture, kSigma / frequency(place))) : picture;
}

void light_evenly(cv::Mat3b& picture, double eye_pixels) {
  const cv::Mat1b paper = paper_levels(grey_of(picture), eye_pixels / kUnitsBetweenEyes);
  // Lights that were added in white are no lamp, so nothing is darkened.
  const double lit = percentile(paper, 0.6);
  const cv::Mat1f light = blurred(cv::Mat1f(cv::Mat1b(cv::min(paper, lit))), 0.12 * paper.cols) + 1;
  cv::Mat3b gain;
  cv::cvtColor(resized(cv::Mat1b(cv::Mat1f(128.0 * (lit + 1) / light)), picture.size()), gain,
               cv::COLOR_GRAY2RGB);
  cv::multiply(picture, gain, picture, 1.0 / 128);
}

// The eyes, nostrils and mouth belong to that sitter, and are never copied.
cv::Mat4b parts_of(const cv::Mat3b& picture, const Cast& cast) {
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
                                         levels(study.features) < 60};
  cv::Mat4b parts;
  cv::merge(planes.data(), planes.size(), parts);
  return parts;
}

cv::Mat1b plane_of(const Specimen& specimen, Specimen::Part part) {
  return channel_of(specimen.parts, part);
}

// What lies around the sitter, unless that is a shaded background: then the lights of the face.
cv::Vec3b paper_of(const Specimen& specimen) {
  const cv::Mat3b picture = blurred(resized(specimen.picture, specimen.parts.size()), 1);
  const cv::Mat1b grey = grey_of(picture);
  cv::Mat1b face = usable_part(specimen, Specimen::kSkin);
  if (cv::countNonZero(face) < 100) face = 255;
  cv::Mat1b where = plane_of(specimen, Specimen::kFigure) < 20;
  int level = percentile(grey, 0.65, where);
  if (level < percentile(grey, 0.45, face)) {
    where = face;
    level = percentile(grey, 0.88, face);
  }
  const cv::Scalar colour = cv::mean(picture, where & (cv::abs(grey - level) < 4));
  return cv::Vec3d(colour[0], colour[1], colour[2]);
}

void move_to_paper(Specimen& specimen, const cv::Vec3b& paper) {
  cv::Scalar gain;
  for (int c = 0; c < 3; ++c) gain[c] = paper[c] / std::max<double>(1, specimen.paper[c]);
  cv::Mat3b moved;
  cv::multiply(specimen.picture, gain, moved);
  specimen.picture = moved;
  specimen.paper = paper;
}

// Scanners and lamps tint what is grey, and dim what is white.
void remove_cast(Specimen& specimen) {
  constexpr int kFaintestTint = 7;
  constexpr int kDimmestWhite = 236;
  const cv::Mat3b small = resized(specimen.picture, scaled(specimen.picture.size(), 0.1));
  std::vector<cv::Mat1b> planes;
  cv::split(small, planes);
  const cv::Mat1b tint =
      cv::max(cv::Mat(cv::abs(planes[0] - planes[1])), cv::Mat(cv::abs(planes[2] - planes[1])));
  if (percentile(tint, 0.97) >= kFaintestTint) return;
  cv::cvtColor(grey_of(specimen.picture), specimen.picture, cv::COLOR_GRAY2RGB);
  specimen.paper = cv::Vec3b::all(cv::saturate_cast<uint8_t>(lightness(specimen.paper)));
  if (specimen.paper[0] >= kDimmestWhite) move_to_paper(specimen, cv::Vec3b::all(255));
}

// Leaves a rim, for the outline and the ends of the hair, and beyond it some bare paper.
void clear_background(Specimen& specimen) {
  const double rim = 0.03 * specimen.eye_distance;
  const cv::Mat1b figure = plane_of(specimen, Specimen::kFigure);
  const cv::Mat1f kept = resized(shares_of(blurred(figure, rim) * 2.5), specimen.picture.size());
  cv::blendLinear(specimen.picture, cv::Mat3b(kept.size(), specimen.paper), kept, cv::Mat(1 - kept),
                  specimen.picture);
  cv::insertChannel(plane_of(specimen, Specimen::kUsable) & (blurred(figure, 4 * rim) > 1),
                    specimen.parts, Specimen::kUsable);
}

}  // namespace

cv::Mat1b usable_part(const Specimen& specimen, Specimen::Part part) {
  return (plane_of(specimen, part) > 160) & plane_of(specimen, Specimen::kUsable);
}

Specimen specimen_of(const cv::Mat3b& drawing) {
  constexpr double kFewestEyePixels = 32;
  constexpr int kFaintestMarks = 10;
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
  const cv::Matx23d resize = resizing(box.size(), size);
  const cv::Matx23d parts_from_picture =
      resize - cv::Matx23d(0, 0, resize(0, 0) * box.x, 0, 0, resize(1, 1) * box.y);
  specimen.parts = parts_of(resized(specimen.picture, size),
                            {transformed(parts_from_picture, subject.cast.faces),
                             transformed(parts_from_picture, subject.cast.profiles)});
  specimen.paper = paper_of(specimen);
  remove_cast(specimen);
  clear_background(specimen);
  const cv::Mat1b grey = grey_of(specimen.picture);
  if (percentile(grey, 0.995) - percentile(grey, 0.005) < kFaintestMarks) {
    throw Error(Fault::kUnsuited, _("The drawing shows no marks to copy."));
  }
  return specimen;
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
