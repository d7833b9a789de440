// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/colour.h"

#include <lcms2.h>

#include <algorithm>
#include <memory>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

// Most embedded profiles are sRGB under one of its many names, and not worth a pass.
bool changes_colours(const Transform& transform, int type) {
  cv::Mat samples(1, 256, type);
  cv::RNG(1).fill(samples, cv::RNG::UNIFORM, 0, 256);
  cv::Mat converted = samples.clone();
  cmsDoTransform(transform.get(), converted.data, converted.data, converted.cols);
  return cv::norm(samples, converted, cv::NORM_INF) > 1;
}

// gdk-pixbuf gives a CMYK file's red as (1 - C)(1 - K), and so on, and the inks are lost. Print
// profiles bring black in about as the square of the darkness, which is enough to get them back.
cv::Mat4b inks_of(const cv::Mat& row) {
  cv::Mat4b inks(row.size());
  for (int x = 0; x < row.cols; ++x) {
    const uchar* rgb = row.ptr(0, x);
    const int darkness = 255 - std::max({rgb[0], rgb[1], rgb[2]});
    const int black = std::min(darkness * darkness / 255, 254);
    for (int c = 0; c < 3; ++c) inks(x)[c] = 255 - rgb[c] * 255 / (255 - black);
    inks(x)[3] = black;
  }
  return inks;
}

}  // namespace

void convert_to_srgb(cv::Mat pixels, std::string_view icc_profile) {
  if (icc_profile.empty()) return;
  const Profile source(cmsOpenProfileFromMem(icc_profile.data(), icc_profile.size()),
                       cmsCloseProfile);
  if (!source) return;
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const cmsUInt32Number rgb = pixels.channels() == 4 ? TYPE_RGBA_8 : TYPE_RGB_8;
  const cmsColorSpaceSignature space = cmsGetColorSpace(source.get());
  const bool printed = space == cmsSigCmykData;
  cmsUInt32Number stored = printed ? TYPE_CMYK_8 : rgb;
  if (space == cmsSigGrayData) stored = TYPE_GRAY_8 | EXTRA_SH(pixels.channels() - 1);
  const Transform transform(
      cmsCreateTransform(source.get(), stored, srgb.get(), rgb, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_BLACKPOINTCOMPENSATION),
      cmsDeleteTransform);
  if (!transform || (!printed && !changes_colours(transform, pixels.type()))) return;
  parallel_for(pixels.rows, [&](int y) {
    const cv::Mat row = printed ? cv::Mat(inks_of(pixels.row(y))) : pixels.row(y);
    cmsDoTransform(transform.get(), row.data, pixels.ptr(y), pixels.cols);
  });
}

cv::Mat3b over_white(const cv::Mat4b& picture) {
  cv::Mat3b result(picture.size());
  parallel_for(picture.rows, [&](int y) {
    const cv::Vec4b* from = picture[y];
    cv::Vec3b* to = result[y];
    for (int x = 0; x < picture.cols; ++x) {
      for (int c = 0; c < 3; ++c) to[x][c] = 255 - ((255 - from[x][c]) * from[x][3] + 127) / 255;
    }
  });
  return result;
}

}  // namespace facesketch
