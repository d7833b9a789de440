// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/composite.h"

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/photo/bust.h"
#include "core/photo/lighting.h"
#include "core/photo/print.h"
#include "core/photo/retouching.h"

namespace facesketch {
namespace {

void lay_on(cv::Mat3b& sheet, const cv::Mat4b& print, const cv::Matx23d& sheet_from_print) {
  const cv::Rect box =
      pixels_in(transformed(sheet_from_print, cv::Rect2d({}, cv::Size2d(print.size())))) &
      cv::Rect({}, sheet.size());
  if (box.empty()) return;
  const cv::Mat4b moved =
      sharply_warped(print, chained(shifting(-box.tl()), sheet_from_print), box.size());
  for (int y = 0; y < box.height; ++y) {
    cv::Vec3b* row = sheet[box.y + y] + box.x;
    for (int x = 0; x < box.width; ++x) {
      const cv::Vec4b& over = moved(y, x);
      for (int i = 0; i < 3; ++i)
        row[x][i] = cv::saturate_cast<uint8_t>(over[i] + (row[x][i] * (255 - over[3]) + 127) / 255);
    }
  }
}

// With the matte, as a print is.
cv::Mat4b parts_in(const Negative& negative) {
  // Skin has the features, and hair the beard.
  const cv::Matx<float, 4, kMaterials> part_from_material{1, 0, 0, 0, 1, 1,  //
                                                          0, 0, 0, 1, 0, 0,  //
                                                          0, 1, 1, 0, 0, 0,  //
                                                          1, 1, 1, 1, 1, 1};
  cv::Mat4b parts(negative.matte.size());
  for (int y = 0; y < parts.rows; ++y) {
    for (int x = 0; x < parts.cols; ++x)
      parts(y, x) = part_from_material * negative.materials(y, x) * (255 * negative.matte(y, x));
  }
  return parts;
}

}  // namespace

Composite composite_of(const Scene& scene, double detail, const PhotoOptions& options) {
  const Layout& layout = scene.layout;
  Composite made{{}, {}, cv::Mat3b::zeros(layout.fine)};
  std::vector<std::pair<cv::Mat4b, cv::Matx23d>> prints;
  for (const Plate& plate : plates_of(scene)) {
    const Palette first = first_palette(plate, options);
    Negative negative = negative_of(plate, lightness(first[kSkinMaterial]),
                                    lightness(first[kHairMaterial]), options);
    const Palette palette = palette_of(plate, negative, options);
    tailor_bust(plate, negative);
    soften_strokes(plate, negative);
    fill_lips(plate, negative);
    fray_hair(negative);
    restore_likeness(plate, palette, detail, negative);
    light_sitter(plate, palette, negative);
    keep_skin_marks(plate, palette, negative);
    add_pupils(plate, negative);
    even_out_skin(plate, negative);
    mottle_skin(negative);
    prints.emplace_back(print_of(plate, negative, palette), inverted(plate.from_sheet));
    lay_on(made.parts, parts_in(negative), prints.back().second);
  }
  cv::transform(made.parts, made.matte, cv::Matx13f::ones());
  made.photo = backdrop_behind(made.matte, kUnitsBetweenEyes * layout.unit_on(layout.fine));
  for (const auto& [print, sheet_from_print] : prints) lay_on(made.photo, print, sheet_from_print);
  return made;
}

}  // namespace facesketch
