// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/person_mask.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

// The network was made for one person seen close up, so it gets a closer look at each small face.
cv::Mat1f network_opinion(const cv::Mat3b& small, const Layout& layout) {
  cv::Mat1f probability = resized(person_probability(small), small.size()).clone();
  const cv::Rect whole({}, small.size());
  for (const Eyes& eyes : layout.faces_on(small.size())) {
    const auto distance = static_cast<float>(eye_distance(eyes));
    const cv::Rect crop =
        whole & cv::Rect(between(eyes) - cv::Point2f(4, 3) * distance, cv::Size2f(8, 9) * distance);
    if (crop.empty() || 2 * crop.area() > whole.area()) continue;
    cv::Mat1f inside = cv::Mat1f::zeros(small.size());
    const int margin = cvRound(distance / 2);
    inside(whole & cv::Rect(between(eyes) - cv::Point2f(3.2F, 2.5F) * distance,
                            cv::Size2f(6.4F, 7.7F) * distance)) = 1;
    const cv::Mat1f trust = cv::Mat1f(blurred(inside, 0.5 * margin + 0.5))(crop);
    const cv::Mat1f close = resized(person_probability(small(crop)), crop.size());
    cv::Mat1f part = probability(crop);
    part += cv::Mat1f(close - part).mul(trust);
  }
  return probability;
}

// On the coarse sheet: 255 near the faces that are drawn, fading to 0 where one that is not drawn
// is as near. Bodies lie below faces, so height counts for less than width.
cv::Mat1b territory(const Layout& layout) {
  const cv::Matx23d picture_from_sheet = resizing(layout.coarse, layout.picture);
  const double fade = kUnitsBetweenEyes * layout.unit_on(layout.picture);
  cv::Mat1b share(layout.coarse);
  share.forEach([&](uint8_t& value, const int* at) {
    const cv::Vec2d point = picture_from_sheet * cv::Vec3d(at[1], at[0], 1);
    const auto nearest = [&](const std::vector<Face>& faces) {
      double least = INFINITY;
      for (const auto& [eyes, landmarks] : faces) {
        const double below = point[1] - between(eyes).y;
        least =
            std::min(least, std::hypot(point[0] - between(eyes).x, below > 0 ? below / 2 : below));
      }
      return least;
    };
    value =
        cv::saturate_cast<uint8_t>(255 * (nearest(layout.others) - nearest(layout.faces)) / fade);
  });
  return share;
}

cv::Mat1b faces_of(const Layout& layout, cv::Size sheet) {
  cv::Mat1b faces = cv::Mat1b::zeros(sheet);
  for (const Eyes& eyes : layout.faces_on(sheet))
    fill_on_face(faces, eyes, {0, 0.35F}, {0.7F, 1.1F});
  return faces;
}

// What lies more than `reach` units from every part of `person` that is joined to a face.
cv::Mat1b adrift(const cv::Mat1b& person, const Layout& layout, double reach) {
  const cv::Mat1b faces = faces_of(layout, person.size());
  cv::Mat1b parts = person | faces;
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(faces, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  for (const auto& outline : outlines) cv::floodFill(parts, outline[0], 1, nullptr, 0, 0, 8);
  const int width = 2 * cvCeil(reach * layout.unit_on(person.size())) + 1;
  cv::erode(parts != 1, parts, cv::Mat1b::ones(width, width));
  return parts;
}

// The colours on one side of the outline, carried across it.
struct Palette {
  cv::Mat3f mean;
  cv::Mat1f spread;
};

Palette palette_of(const cv::Mat3f& colours, const cv::Mat1b& certain, int margin, double sigma) {
  cv::Mat1b inner;
  cv::erode(certain, inner, cv::Mat1b::ones(2 * margin + 1, 2 * margin + 1));
  cv::Mat1f weights;
  inner.convertTo(weights, CV_32F, 1.0 / 255);
  const auto squared = [](const cv::Mat3f& values) {
    cv::Mat1f sum;
    cv::transform(values.mul(values), sum, cv::Matx13f(1, 1, 1));
    return sum;
  };
  Palette palette{weighted_blur(colours, weights, sigma), {}};
  cv::sqrt(cv::max(weighted_blur(squared(colours), weights, sigma) - squared(palette.mean), 0),
           palette.spread);
  return palette;
}

// The network's outline is several units out. Where the background is plain and unlike the person,
// a pixel's own colour says better which it belongs to.
cv::Mat1b refined(const cv::Mat3b& sheet, const cv::Mat3b& small, const cv::Mat1f& probability,
                  double small_unit) {
  const cv::Size tiny = scaled(small.size(), 0.5);
  const double unit = std::max(0.25, small_unit / 2);
  const cv::Mat3f colours = cv::Mat3b(resized(small, tiny));
  const cv::Mat1f rough = resized(probability, tiny);
  const Palette behind = palette_of(colours, rough < 0.15, cvCeil(3 * unit), 7 * unit);
  const Palette person = palette_of(colours, rough > 0.85, cvCeil(1 * unit), 5 * unit);

  // A plain patch of a busy background says little about the patch beside it.
  cv::Mat1f clutter;
  const int around = 2 * cvCeil(10 * unit) + 1;
  cv::dilate(behind.spread, clutter, cv::Mat1b::ones(around, around));

  // For each place: the background's colour, how far a person's must be from it, and the trust.
  cv::Mat2b limits(tiny);
  limits.forEach([&](cv::Vec2b& limit, const int* at) {
    const cv::Point p(at[1], at[0]);
    const auto contrast = static_cast<float>(cv::norm(person.mean(p) - behind.mean(p)));
    const float noise = 6 + 2 * behind.spread(p);
    limit = {cv::saturate_cast<uint8_t>(std::max(noise, 0.45F * contrast)),
             cv::saturate_cast<uint8_t>(255 * smoothstep(1.5F, 3.0F, contrast / noise) *
                                        smoothstep(40, 15, clutter(p)))};
  });
  const auto on_sheet = [&](const cv::Mat& values, double scale) {
    cv::Mat bytes;
    values.convertTo(bytes, CV_8U, scale);
    return resized(bytes, sheet.size());
  };
  const cv::Mat3b background = on_sheet(behind.mean, 1);
  const cv::Mat2b limit = on_sheet(limits, 1);
  const cv::Mat1b wide = on_sheet(blurred(rough, 3.5F * unit), 255);
  cv::Mat1b mask = on_sheet(blurred(probability, std::max(0.5, small_unit)), 255);
  parallel_for(sheet.rows, [&](int y) {
    for (int x = 0; x < sheet.cols; ++x) {
      const float network = smoothstep(0.4F, 0.6F, static_cast<float>(mask(y, x)) / 255);
      const float nearby = static_cast<float>(wide(y, x)) / 255;
      float value = network;
      if (nearby > 0.01F && nearby < 0.99F) {
        const cv::Vec3f gap = cv::Vec3f(sheet(y, x)) - cv::Vec3f(background(y, x));
        const float colour = smoothstep(0.5F, 1.5F, std::sqrt(gap.dot(gap)) / limit(y, x)[0]);
        const float reach = smoothstep(0.01F, 0.1F, nearby) * smoothstep(0.99F, 0.85F, nearby);
        value += (colour - network) * reach * static_cast<float>(limit(y, x)[1]) / 255;
      }
      mask(y, x) = cv::saturate_cast<uint8_t>(255 * value);
    }
  });
  return mask;
}

}  // namespace

cv::Mat1b person_mask(const cv::Mat3b& sheet, const Layout& layout) {
  const cv::Mat3b small = resized(sheet, layout.coarse);
  const cv::Mat1b share = layout.others.empty() ? cv::Mat1b() : territory(layout);
  cv::Mat1f probability = network_opinion(small, layout);
  if (!share.empty()) probability.setTo(0, share == 0);
  probability.setTo(1, faces_of(layout, small.size()));
  probability.setTo(0, adrift(probability > 0.5, layout, 5));
  cv::Mat1b mask = refined(sheet, small, probability, layout.unit_on(small.size()));
  mask.setTo(0, adrift(mask > 160, layout, 0.8));
  if (!share.empty()) mask = mask.mul(resized(share, mask.size()), 1.0 / 255);
  return mask;
}

}  // namespace facesketch
