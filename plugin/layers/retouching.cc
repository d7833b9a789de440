// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/retouching.h"

#include "core/base/opencv.h"
#include "core/base/text.h"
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
           .lifetime = Lifetime::kOneRun}};
}

void add_retouching(Image image, cv::Point corner, const Conversion& conversion,
                    const RetouchingOptions& options, bool translated) {
  const auto shown = [&](const char* name) { return translated ? _(name) : name; };
  const auto add_channel = [&](const char* name, const cv::Mat1b& mask) {
    const Item channel = new_channel(image, shown(name));
    for (const cv::Rect& strip : strips_of(mask.size()))
      write_pixels(channel, corner + strip.tl(), mask(strip), babl_format("Y u8"));
    gimp_item_set_visible(channel, FALSE);
    gimp_image_insert_channel(image, channel, kNoItem, 0);
  };
  if (options.channels) {
    add_channel(N_("Figure"), conversion.matte());
    add_channel(N_("Hair"), conversion.mask_of(kHair));
    add_channel(N_("Skin"), conversion.mask_of(kSkin));
  }
  if (!options.paths) return;
  std::vector<std::vector<double>> strokes;
  for (const Path& path : conversion.contours())
    strokes.push_back(bezier_of(path, corner, std::sqrt(conversion.page.size.area()) / 1500));
  add_path(image, shown(kContoursLayer.name), strokes);
}

}  // namespace facesketch::plugin
