// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/face_choice.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/image/filters.h"

namespace facesketch {

namespace {

constexpr int kMostFaces = 1000;

Field numbers_field(std::vector<int>& numbers) {
  const auto get = [&numbers] {
    return OptionValue(joined(numbers, ",", [](int number) { return std::to_string(number); }));
  };
  return {
      std::string(), get, [&numbers](const OptionValue& text) {
        std::vector<int> parsed;
        for (const std::string& part : split(std::get<std::string>(text), ",; ")) {
          const Option one{"leave-out", "", "", field(parsed.emplace_back(), 1), {1, kMostFaces}};
          one.set_text(part);
        }
        numbers = parsed;
      }};
}

}  // namespace

OptionTable option_table(FaceChoice& choice) {
  return {
      {.name = "face",
       .label = N_("_Face"),
       .help = N_("Which face of a group to draw, counted from the left; 0 draws them all"),
       .field = field(choice, &FaceChoice::face),
       .valid = {0, kMostFaces},
       .slider = {0, 20},
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture},
      {.name = "leave-out",
       .label = N_("Leave out"),
       .help = N_("The numbers of faces whose people are not drawn, counted from the left"),
       .field = numbers_field(choice.left_out),
       .placeholder = "N,N",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "eyes",
       .label = N_("_Eyes"),
       .help =
           N_("The centres of a face's eyes in pixels, the viewer's left one first. This corrects "
              "the face that is there, or adds one; give it again for another"),
       .field = eyes_field(choice.eyes),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "not-a-face",
       .label = N_("Not a face"),
       .help = N_("The eyes of something that is taken for a face but is none, such as a print on "
                  "a shirt"),
       .field = eyes_field(choice.false_faces),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "touch-up",
       .label = N_("Touch-up"),
       .help = N_("A brush stroke that corrects the outline, snapping to edges: “keep” or "
                  "“remove”, the radius, and its points in pixels"),
       .field = touch_ups_field(choice.touch_ups),
       .placeholder = "remove,R,X,Y,X,Y",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "mask",
       .label = N_("Mask"),
       .help =
           N_("A picture that is white where to draw and black elsewhere, in place of the outline "
              "that is found"),
       .field = field(choice.mask),
       .placeholder = "FILE",
       .tier = Tier::kAdvanced,
       .lifetime = Lifetime::kOnePicture,
       .text = TextKind::kFile},
      {.name = "aligned",
       .label = N_("Already ali_gned"),
       .help = N_("The picture is cropped as the style's examples were, so no face is looked for"),
       .field = field(choice, &FaceChoice::aligned),
       .tier = Tier::kAdvanced},
  };
}

bool is_selected(const Eyes& eyes, const cv::Mat1b& selection) {
  constexpr double kLongestSide = 512;
  if (selection.empty()) return true;
  const cv::Size size = selection.size();
  cv::Mat1b face = cv::Mat1b::zeros(
      scaled(size, std::min(1.0, kLongestSide / std::max(size.width, size.height))));
  fill_on_face(face, transformed(resizing(size, face.size()), eyes), {0, 0.35F}, {0.7F, 0.9F});
  return cv::countNonZero(face & resized(selection, face.size())) > 0;
}

Heads corrected_heads(const cv::Mat3b& picture, Heads heads, const FaceChoice& choice) {
  const auto drop = [&](const Eyes& eyes) {
    const auto there = [&](const Face& face) { return same_face(face.eyes, eyes); };
    std::erase_if(heads.faces, there);
    std::erase_if(heads.profiles, there);
  };
  std::ranges::for_each(choice.false_faces, drop);
  for (const Eyes& eyes : choice.eyes) {
    check_placed_eyes(eyes, picture.size());
    drop(eyes);
    heads.faces.push_back(face_at(picture, eyes));
  }
  sort_left_to_right(heads.faces);
  return heads;
}

Cast choose_cast(const Heads& heads, const FaceChoice& choice, const cv::Mat1b& selection) {
  const int count = static_cast<int>(heads.faces.size());
  int highest = choice.face;
  for (const int number : choice.left_out) highest = std::max(highest, number);
  if (highest > 0 && count == 0) throw no_face_found();
  if (highest > count) {
    throw Error(Fault::kUnsuited,
                format(_("There is no face number %d: the faces found are numbered 1 to %d."),
                       highest, count));
  }
  // A selection that touches no head only masks the result.
  const auto touched = [&](const Face& face) { return is_selected(face.eyes, selection); };
  const bool picks =
      std::ranges::any_of(heads.faces, touched) || std::ranges::any_of(heads.profiles, touched);
  Cast cast{.faces = {}, .exclusive = choice.face > 0};
  for (int number = 1; number <= count; ++number) {
    const Face& face = heads.faces[number - 1];
    const bool wanted = cast.exclusive ? number == choice.face : !picks || touched(face);
    (wanted && std::ranges::count(choice.left_out, number) == 0 ? cast.faces : cast.others)
        .push_back(face);
  }
  for (const Face& profile : heads.profiles) {
    (!cast.exclusive && (!picks || touched(profile)) ? cast.profiles : cast.others)
        .push_back(profile);
  }
  if (cast.faces.empty() && cast.profiles.empty() && !cast.others.empty()) {
    throw Error(Fault::kUnsuited, _("Every face is left out, so there is nobody to draw."));
  }
  return cast;
}

}  // namespace facesketch
