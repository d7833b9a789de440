// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/face_choice.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/image/filters.h"

namespace facesketch {

OptionTable option_table(FaceChoice& choice) {
  return {
      {.name = "face",
       .label = N_("_Face"),
       .help = N_("Which face of a group to draw, counted from the left; 0 draws them all"),
       .field = field(choice, &FaceChoice::face),
       .valid = {0, 1000},
       .slider = {0, 20},
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture},
      {.name = "eyes",
       .label = N_("_Eyes"),
       .help = N_("The centres of the eyes in pixels, the viewer's left one first, for a face that "
                  "is not found automatically"),
       .field = eyes_field(choice.eyes),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture},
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

Layout choose_faces(const cv::Mat3b& picture, const cv::Mat1b& selection, const FaceChoice& choice,
                    const Frame& frame, const std::function<std::vector<Face>()>& found) {
  check_could_show_a_face(picture);
  if (choice.eyes) {
    check_placed_eyes(*choice.eyes, picture.size());
    return layout_around(picture.size(), {{*choice.eyes, {}}}, frame);
  }
  if (choice.aligned) return aligned_layout(picture.size(), frame);

  const std::vector<Face> faces = found();
  const int count = static_cast<int>(faces.size());
  if (count == 0) throw no_face_found();
  if (choice.face > count) {
    throw Error(Fault::kUnsuited,
                format(_("There is no face number %d: the faces found are numbered 1 to %d."),
                       choice.face, count));
  }
  std::vector<Face> chosen;
  std::vector<Face> others;
  for (int i = 0; i < count; ++i) {
    const bool wanted =
        choice.face > 0 ? i + 1 == choice.face : is_selected(faces[i].eyes, selection);
    (wanted ? chosen : others).push_back(faces[i]);
  }
  if (chosen.empty()) {
    throw Error(Fault::kNoFace, _("No face was found inside the selection. Select a face, select "
                                  "nothing, or place the eyes by hand."));
  }
  Layout layout = layout_around(picture.size(), chosen, frame);
  layout.others = others;
  return layout;
}

}  // namespace facesketch
