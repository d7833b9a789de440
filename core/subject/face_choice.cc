// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/face_choice.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/image/warp.h"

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

// As "X,Y;X,Y".
Field places_field(std::vector<cv::Point2f>& places, const char* name) {
  return {std::string(), [&places] { return OptionValue(joined(places, ";", place_text)); },
          [&places, name](const OptionValue& text) {
            std::vector<cv::Point2f> parsed;
            for (const std::string& part : split(std::get<std::string>(text), ";")) {
              const std::vector<std::string> words = split(part, ",");
              const auto x = words.size() == 2 ? parse_pixels(words[0]) : std::nullopt;
              const auto y = x ? parse_pixels(words[1]) : std::nullopt;
              if (!x || !y || std::ssize(parsed) == kMostFaces) {
                throw Error(Fault::kUsage,
                            format(_("The option “%s” must be a place in pixels, as in 120,85; not "
                                     "“%s”."),
                                   name, printable(part).c_str()));
              }
              parsed.emplace_back(*x, *y);
            }
            places = parsed;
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
      {.name = "face-at",
       .label = N_("Face at"),
       .help = N_("Draw only the person whose face is at this place, in pixels"),
       .field = places_field(choice.face_at, "face-at"),
       .placeholder = "X,Y",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "leave-out-at",
       .label = N_("Leave out at"),
       .help = N_("Do not draw the person whose face is at this place, in pixels"),
       .field = places_field(choice.left_out_at, "leave-out-at"),
       .placeholder = "X,Y",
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
      {.name = "irises",
       .label = N_("Irises"),
       .help = N_("Where the centres of a face's irises are drawn, in pixels, which sets its gaze"),
       .field = eyes_field(choice.irises),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true},
      {.name = "touch-up",
       .label = N_("Touch-up"),
       .help =
           N_("A brush stroke: its kind, its radius and its points in pixels. The kinds are keep, "
              "remove, lighter, darker, more, less, erase, direction, skin, hair and cloth"),
       .field = touch_ups_field(choice.touch_ups),
       .placeholder = "KIND,R,X,Y,X,Y",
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

bool FaceChoice::has_places() const {
  return !(face_at.empty() && left_out_at.empty() && eyes.empty() && false_faces.empty() &&
           irises.empty() && touch_ups.empty());
}

FaceChoice moved_places(FaceChoice choice, const cv::Matx23d& to_from, cv::Size picture) {
  constexpr double kSteps = 100;  // in a pixel, so that there and back gives the same numbers
  const auto move = [&](cv::Point2f& place) {
    const cv::Point2d moved = to_from * cv::Vec3d(place.x, place.y, 1);
    place = cv::Point2d(std::round(moved.x * kSteps), std::round(moved.y * kSteps)) / kSteps;
  };
  const auto outside = [&](cv::Point2f place) {
    return !cv::Rect2f({-0.5F, -0.5F}, cv::Size2f(picture)).contains(place);
  };
  std::ranges::for_each(choice.face_at, move);
  std::ranges::for_each(choice.left_out_at, move);
  for (std::vector<Eyes>* pairs : {&choice.eyes, &choice.false_faces, &choice.irises}) {
    for (Eyes& eyes : *pairs) {
      move(eyes.left);
      move(eyes.right);
      if (mirrors(to_from)) std::swap(eyes.left, eyes.right);
    }
    std::erase_if(*pairs,
                  [&](const Eyes& eyes) { return outside(eyes.left) || outside(eyes.right); });
  }
  for (TouchUp& touch_up : choice.touch_ups) {
    std::ranges::for_each(touch_up.points, move);
    touch_up.radius = static_cast<float>(touch_up.radius * scale_of(to_from));
  }
  return choice;
}

}  // namespace facesketch
