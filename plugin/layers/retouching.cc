// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/retouching.h"

#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/image/warp.h"
#include "plugin/layers/pixels.h"

namespace facesketch::plugin {
namespace {

// A smooth curve through few of the points, which is easier to edit.
std::vector<double> bezier_of(const Path& path, cv::Point2f corner, double tolerance) {
  Path anchors;
  cv::approxPolyDP(path, anchors, tolerance, false);
  std::vector<double> numbers;
  for (size_t i = 0; i < anchors.size(); ++i) {
    const cv::Point2f at = anchors[i];
    const cv::Point2f along = tangent_of(anchors, i) / 3;
    const cv::Point2f before = at - along * cv::norm(at - anchors[i > 0 ? i - 1 : 0]);
    const cv::Point2f after =
        at + along * cv::norm(anchors[std::min(i + 1, anchors.size() - 1)] - at);
    for (const cv::Point2f& point : {before, at, after})
      numbers.insert(numbers.end(), {point.x + corner.x + 0.5, point.y + corner.y + 0.5});
  }
  return numbers;
}

}  // namespace

OptionTable option_table(RetouchingOptions& options) {
  return {{.name = "channels",
           .label = N_("Add skin, hair and figure as channels"),
           .help = N_("Channels to select by when you retouch"),
           .field = field(options, &RetouchingOptions::channels),
           .tier = Tier::kOutput,
           .lifetime = Lifetime::kOneRun},
          {.name = "paths",
           .label = N_("Add the contours as paths"),
           .help = N_("A path to edit, or to stroke with any brush"),
           .field = field(options, &RetouchingOptions::paths),
           .tier = Tier::kOutput,
           .lifetime = Lifetime::kOneRun},
          {.name = "keep-photo",
           .label = N_("Keep a hidden copy of the photo"),
           .help = N_("A print's new image can then be drawn again without the photo's own. "
                      "Whoever is given its XCF is given the whole photo"),
           .field = field(options, &RetouchingOptions::keep_photo),
           .tier = Tier::kOutput,
           .lifetime = Lifetime::kOneRun}};
}

void add_retouching(Image image, cv::Rect bounds, const cv::Matx23d& result_from_page,
                    const Conversion& conversion, const RetouchingOptions& options,
                    bool translated) {
  const auto shown = [&](const char* name) { return translated ? _(name) : name; };
  const auto add_channel = [&](const char* name, const cv::Mat1b& on_page) {
    const cv::Mat1b mask = warp(on_page, result_from_page, bounds.size());
    const Item channel = new_channel(image, shown(name));
    for (const cv::Rect& strip : strips_of(mask.size()))
      write_pixels(channel, bounds.tl() + strip.tl(), mask(strip), mask_format(channel));
    gimp_item_set_visible(channel, FALSE);
    gimp_image_insert_channel(image, channel, kNoItem, 0);
  };
  if (options.channels) {
    add_channel(N_("Figure"), conversion.matte());
    add_channel(N_("Hair"), conversion.mask_of(kHair));
    add_channel(N_("Skin"), conversion.mask_of(kSkin));
  }
  if (!options.paths) return;
  constexpr double kTolerancesInASide = 1500;
  std::vector<std::vector<double>> strokes;
  for (Path& path : conversion.contours()) {
    cv::transform(path, path, result_from_page);
    strokes.push_back(bezier_of(path, bounds.tl(), std::sqrt(bounds.area()) / kTolerancesInASide));
  }
  add_path(image, shown(kContoursLayer.name), strokes);
}

}  // namespace facesketch::plugin
