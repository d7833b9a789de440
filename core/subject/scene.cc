// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/scene.h"

#include "core/base/opencv.h"
#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/image/guided.h"
#include "core/image/warp.h"
#include "core/subject/gaze.h"
#include "core/subject/skin.h"

namespace facesketch {

namespace {

cv::Mat1b over_flat(const cv::Mat1b& grey, const cv::Mat1b& mask, int level) {
  return mixed(grey, mask, cv::Mat1b(grey.size(), level));
}

// Nothing is drawn beyond the photo, or in the page's margins.
cv::Mat1b within_page(const cv::Mat1b& mask, const Layout& layout) {
  const cv::Rect shown = layout.shown_on(layout.fine) & cv::Rect({}, layout.fine);
  if (shown.size() == layout.fine) return mask;
  cv::Mat1b inside = cv::Mat1b::zeros(layout.fine);
  if (!shown.empty()) mask(shown).copyTo(inside(shown));
  return inside;
}

// What is kept beside a person, is large, and is neither cloth nor their own head, is an animal.
cv::Mat1b fur_of(const Sheets& sheets, const Scene& scene, const std::vector<TouchUp>& touch_ups) {
  constexpr double kLeastArea = 5;  // in squares of the eye distance
  const Layout& layout = sheets.layout;
  const std::vector<TouchUp> kept = made_with(touch_ups, {Brush::kKeep});
  if (!sheets.fur.empty() || kept.empty()) return sheets.fur;
  cv::Mat1b bare = (scene.mask > 127) & (channel_of(sheets.parts, kClothPart) < 170);
  cv::Mat1b heads = cv::Mat1b::zeros(layout.fine);
  for (const Eyes& head : layout.heads_on(layout.fine))
    fill_on_face(heads, head, {0, 0.3F}, {2, 2.6F});
  const double distance = kUnitsBetweenEyes * layout.unit_on(layout.fine);
  const cv::Mat1b brushed = touched_up(cv::Mat1b::zeros(layout.fine), sheets.picture, kept,
                                       layout.from_source(layout.fine));
  return parts_where(bare & ~heads, brushed > 127, [&](int area, int overlap) {
    return area > kLeastArea * distance * distance && overlap > area / 5;
  });
}

// Where someone is left out, the surroundings run on smoothly. A wide berth hides their outline.
cv::Mat3b without_people(const cv::Mat3b& picture, const cv::Mat1b& left_out, const cv::Mat1b& kept,
                         double unit) {
  constexpr double kBerth = 14;  // units
  constexpr double kPixels = 40'000;
  const cv::Size small = at_most(picture.size(), kPixels);
  const double berth = std::max(2.0, kBerth * unit * small.width / picture.cols);
  const cv::Mat1f gone = distance_to(resized(left_out, small) > 48);
  const cv::Mat1f hidden = for_pixels(
      [&](float away) { return smoothstep(2, 1, away / static_cast<float>(berth)); }, gone);
  const cv::Mat1f unknown = cv::max(shares_of(hidden > 0.5F), shares_of(resized(kept, small) > 16));
  const cv::Mat3b filled = filled_in(cv::Mat3f(cv::Mat3b(resized(picture, small))), unknown);
  return mixed(resized(blurred(filled, berth), picture.size()),
               cv::Mat(resized(levels_of(hidden), picture.size()) - kept), picture);
}

void add_surroundings(Scene& scene) {
  constexpr double kContrastKept = 0.62;
  constexpr double kHaze = 235;
  const cv::Mat1b pale = scene.grey * kContrastKept + (1 - kContrastKept) * kHaze;
  const cv::Mat1b page = within_page(cv::Mat1b(pale.size(), 255), scene.layout);
  scene.grey = mixed(scene.grey, scene.mask, pale);
  scene.drawn = {over_flat(scene.grey, page, 255), page};
  scene.regions.setTo(kOther, page & (scene.regions == kBlank));
}

void analyse_photo(const Sheets& sheets, const SceneOptions& options, Scene& scene) {
  constexpr double kEdgeSigma = 4;  // units
  constexpr int kBackground = 215;  // a little lighter than levelled cheeks
  const Layout& layout = scene.layout;
  const double unit = layout.unit_on(layout.fine);
  scene.colour = sheets.own_matte ? sheets.picture.clone()
                                  : foreground_of(sheets.picture, scene.mask, kEdgeSigma * unit);
  if (options.surroundings && !sheets.left_out.empty())
    scene.colour = without_people(scene.colour, sheets.left_out, scene.mask, unit);
  for (const Eyes& irises : options.irises)
    set_gaze(transformed(layout.from_source(layout.fine), irises), scene.faces, scene.colour);
  scene.skin = cv::Mat1b(sheets.levels.cheeks);
  scene.grey = without_pores(
      without_wear(levelled(grey_of(scene.colour), sheets.levels), sheets.levels.wear, unit),
      layout);
  scene.tone = over_flat(scene.grey, scene.mask, kBackground);
}

}  // namespace

Scene scene_of(const Sheets& sheets, const SceneOptions& options) {
  const Layout& layout = sheets.layout;
  const cv::Matx23d from_source = layout.from_source(layout.fine);
  // Where nobody was found, the first stroke of Keep says what is to be drawn.
  const bool picked = sheets.shows_nobody && !made_with(options.touch_ups, {Brush::kKeep}).empty();
  const cv::Mat1b matte = picked ? cv::Mat1b(cv::Mat1b::zeros(layout.fine)) : sheets.matte;
  Scene scene{.kind = sheets.kind,
              .layout = layout,
              .colour = sheets.picture,
              .mask = within_page(touched_up(matte, sheets.picture, options.touch_ups, from_source),
                                  layout),
              .brushed_parts = brushed_parts(sheets.picture, options.touch_ups, from_source),
              .faces = sheets.faces,
              .shows_nobody = sheets.shows_nobody && !picked};
  if (sheets.kind == SceneKind::kPhoto) analyse_photo(sheets, options, scene);
  if (sheets.kind == SceneKind::kPlain) scene.tone = grey_of(sheets.picture);
  if (sheets.kind == SceneKind::kMarks)
    scene.colour = mixed(sheets.picture, scene.mask, cv::Mat3b(layout.fine, cv::Vec3b::all(255)));
  if (sheets.kind == SceneKind::kDrawing) {
    scene.grey = without_pores(grey_of(sheets.picture), layout);
    scene.tone = over_flat(scene.grey, scene.mask, 255);
  }
  scene.drawn = {scene.tone, scene.mask};
  if (sheets.parts.empty()) return scene;

  scene.parts = scene.shows_nobody ? cv::Mat3b(layout.fine, {0, 255, 0}) : sheets.parts;
  cv::Mat1b fur = fur_of(sheets, scene, options.touch_ups);
  if (!scene.brushed_parts.empty()) {
    cv::Mat1b brushed;
    cv::transform(scene.brushed_parts, brushed, cv::Matx13f::ones());
    scene.parts = mixed(cv::Mat3b::zeros(layout.fine), brushed, scene.parts) + scene.brushed_parts;
    if (!fur.empty()) fur = cv::Mat1b(fur - brushed);
  }
  scene.regions = find_regions(scene.colour, scene.mask, scene.parts, fur, scene.faces);
  if (options.surroundings) add_surroundings(scene);
  return scene;
}

Scene analyse(const Input& input, const Layout& layout, SceneKind kind) {
  const cv::Matx23d source_from_page = inverted(layout.from_source(layout.picture));
  const Heads heads{transformed(source_from_page, layout.cast.faces),
                    transformed(source_from_page, layout.cast.profiles)};
  return scene_of(
      sheets_of(input, find_people(input, heads, {.kind = kind, .only_these = true}), layout), {});
}

MaskedTone in_frame(const Scene& scene, int face) {
  const Layout& layout = scene.layout;
  const cv::Size size = layout.frame.size;
  if (layout.aligned) return {resized(scene.tone, size), resized(scene.mask, size)};
  const cv::Matx23d frame_from_fine = layout.frame_from(layout.fine, face);
  return {warp(scene.tone, frame_from_fine, size), warp(scene.mask, frame_from_fine, size)};
}

}  // namespace facesketch
