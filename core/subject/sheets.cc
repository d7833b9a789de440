// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/sheets.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/borders.h"
#include "core/subject/ownership.h"
#include "core/subject/paper.h"

namespace facesketch {

namespace {

// Stretches a drawing so that its darkest marks on the head are near black, whatever the pencil.
cv::Mat1b in_full_black(const cv::Mat1b& drawing, const Layout& layout) {
  const cv::Mat1b small = resized(drawing, layout.coarse);
  cv::Mat1b heads = cv::Mat1b::zeros(small.size());
  for (const Eyes& eyes : layout.faces_on(small.size()))
    fill_on_face(heads, eyes, {0, 0}, {1.3F, 1.8F});
  constexpr double kFullDepth = 205;
  constexpr int kLeastDepth = 40;  // fainter marks than this are not stretched all the way
  constexpr double kDarkestShare = 0.02;
  const double gain =
      kFullDepth / std::max(kLeastDepth, 255 - percentile(small, kDarkestShare, heads));
  cv::Mat1b result;
  drawing.convertTo(result, CV_8U, gain, 255 * (1 - gain));
  return result;
}

cv::Mat3b marks_of(const cv::Mat3b& drawing, const Layout& layout) {
  const cv::Rect shown = layout.shown_on(layout.fine);
  cv::Mat1b marks(layout.fine, 255);
  if (!shown.empty())
    on_white_paper(grey_of(drawing(shown)), layout.unit_on(layout.fine)).copyTo(marks(shown));
  cv::Mat3b colour;
  cv::cvtColor(in_full_black(marks, layout), colour, cv::COLOR_GRAY2RGB);
  return colour;
}

std::vector<FaceParts> faces_on(const cv::Mat3b& sheet, const Layout& layout) {
  std::vector<Face> faces = transformed(resizing(layout.picture, sheet.size()), layout.cast.faces);
  std::erase_if(faces, [&](const Face& face) {
    return face.landmarks.empty() ||
           (box_on_face(face.eyes, {0, 0.5F}, 1) & cv::Rect({}, sheet.size())).empty();
  });
  std::vector<FaceParts> parts(faces.size());
  parallel_for(static_cast<int>(faces.size()),
               [&](int i) { parts[i] = parts_of(faces[i], sheet); });
  return parts;
}

// The networks know photos, and see a drawing best once it is on white paper.
void cut_out_drawing(Sheets& sheets) {
  const Layout& layout = sheets.layout;
  const std::vector<Cutout> cutouts =
      cut_out(sheets.picture, survey_of(sheets.picture, {0, layout.fine}, {}),
              layout.everyone_on(layout.fine), layout.faces_on(layout.fine));
  sheets.matte = matte_on(sheets.picture, shifting({}), cutouts);
  include_outlines(grey_of(sheets.picture), layout, sheets.matte);
  close_heads(layout, sheets.matte);
  sheets.parts = parts_on(layout.fine, shifting({}), cutouts);
  for (const FaceParts& face : sheets.faces) fill(sheets.parts, face.oval, {255, 0, 0});
}

void cut_out_photo(const Input& input, const People& people, Sheets& sheets) {
  const Layout& layout = sheets.layout;
  const cv::Matx23d from_source = layout.from_source(layout.fine);
  std::vector<Eyes> heads = people.heads();
  for (Eyes& head : heads) head = transformed(from_source, head);
  sheets.levels = fields_of(people.levels, heads, layout.fine);
  sheets.parts = parts_on(layout.fine, from_source, people.cutouts);

  std::vector<float> animals;
  animals.reserve(heads.size());
  for (const Person& person : people.persons)
    animals.push_back(person.seen == Person::Seen::kAsAnAnimal ? 1 : 0);
  if (std::ranges::count(animals, 1) > 0)
    sheets.fur = resized(levels_of(by_nearest_head(animals, heads, layout.fine)), layout.fine);

  if (!input.mask.empty()) return;
  if (is_cut_out(input.alpha)) {
    sheets.matte = layout.on_fine_sheet(input.alpha);
  } else if (people.shows_nobody) {
    sheets.matte = cv::Mat1b(layout.fine, 255);
    sheets.shows_nobody = true;
  } else {
    sheets.matte = matte_on(sheets.picture, from_source, people.cutouts);
    // Only the frames of research data are known to be scans. Elsewhere such an edge is a black
    // coat.
    if (layout.aligned) sheets.matte.setTo(0, scan_borders(grey_of(sheets.picture)));
  }
}

}  // namespace

Sheets sheets_of(const Input& input, const People& people, const Layout& layout) {
  Sheets sheets{people.kind, layout, layout.on_fine_sheet(input.picture)};
  if (people.kind == SceneKind::kDrawing || people.kind == SceneKind::kMarks)
    sheets.picture = marks_of(sheets.picture, layout);
  if (people.kind != SceneKind::kPlain) sheets.faces = faces_on(sheets.picture, layout);
  if (people.kind == SceneKind::kPhoto) cut_out_photo(input, people, sheets);
  if (people.kind == SceneKind::kDrawing) cut_out_drawing(sheets);

  sheets.own_matte = !input.mask.empty();
  if (sheets.own_matte) {
    sheets.matte = layout.on_fine_sheet(input.mask);
  } else if (sheets.matte.empty()) {
    sheets.matte = cv::Mat1b(layout.fine, 255);
  } else if (!layout.cast.others.empty() || layout.cast.exclusive) {
    const cv::Mat1b everyone = sheets.matte;
    sheets.matte = cv::Mat1b(cast_only(everyone, sheets.picture, layout));
    sheets.left_out = everyone - sheets.matte;
  }
  return sheets;
}

}  // namespace facesketch
