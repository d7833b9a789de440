// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/colour.h"

#include <lcms2.h>

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

// For a high range, of the linear light that it is first brought to.
Profile declared_profile(const ColourEncoding& encoding) {
  constexpr int kSrgbKind = 4;
  constexpr std::array kSrgbCurve = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const ColourSpace& space = encoding.space;
  const auto bright = [](cv::Point2d colour) { return cmsCIExyY{colour.x, colour.y, 1}; };
  const cmsCIExyY white = bright(space.primaries.white);
  const cmsCIExyYTRIPLE primaries = {bright(space.primaries.red), bright(space.primaries.green),
                                     bright(space.primaries.blue)};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      space.transfer == Transfer::kSrgb
          ? cmsBuildParametricToneCurve(nullptr, kSrgbKind, kSrgbCurve.data())
          : cmsBuildGamma(nullptr, space.gamma),
      cmsFreeToneCurve);
  const std::array curves = {curve.get(), curve.get(), curve.get()};
  return {encoding.channels == 1 ? cmsCreateGrayProfile(&white, curve.get())
                                 : cmsCreateRGBProfile(&white, &primaries, curves.data()),
          cmsCloseProfile};
}

// Null if the profile is, or is for other channels.
std::shared_ptr<void> transform_from(const Profile& source, const ColourEncoding& encoding) {
  if (!source) return nullptr;
  const bool deep = encoding.depth == CV_16U;
  const int space = encoding.channels == 1 ? PT_GRAY : encoding.channels == 3 ? PT_RGB : PT_CMYK;
  const cmsUInt32Number stored =
      COLORSPACE_SH(space) | CHANNELS_SH(encoding.channels) | BYTES_SH(deep ? 2 : 1);
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // The quick tables are too coarse for the shadows of linear light.
  const bool exact = encoding.channels == 1 || (deep && encoding.channels == 3);
  void* transform =
      cmsCreateTransform(source.get(), stored, srgb.get(), TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_BLACKPOINTCOMPENSATION | (exact ? cmsFLAGS_NOOPTIMIZE : 0));
  return transform == nullptr ? nullptr : std::shared_ptr<void>(transform, cmsDeleteTransform);
}

// Inks are taken as ideal.
void convert_plainly(const cv::Mat& stored, cv::Mat3b& result) {
  const cv::Mat colours = in_8_bits(stored);
  if (colours.channels() == 3) return colours.copyTo(result);
  if (colours.channels() == 1) return cv::cvtColor(colours, result, cv::COLOR_GRAY2RGB);
  const cv::Mat light = ~colours;
  std::array<cv::Mat, 2> parts{cv::Mat3b(result.size()), cv::Mat3b(result.size())};
  cv::mixChannels(light, parts, {0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 3, 5});
  cv::multiply(parts[0], parts[1], result, 1 / 255.0);
}

}  // namespace

cv::Mat in_8_bits(const cv::Mat& values) {
  if (values.depth() == CV_8U) return values;
  cv::Mat high_bytes;
  values.convertTo(high_bytes, CV_8U, 1 / 256.0, -127.5 / 256);
  return high_bytes;
}

SrgbConverter::SrgbConverter(const ColourEncoding& encoding) {
  const std::string_view icc = encoding.profile;
  if (!icc.empty()) {
    transform_ =
        transform_from({cmsOpenProfileFromMem(icc.data(), icc.size()), cmsCloseProfile}, encoding);
  }
  if (!transform_ && encoding.space != ColourSpace() && encoding.channels <= 3) {
    ColourEncoding given = encoding;
    if (encoding.space.is_high_range()) {
      high_range_ = encoding.space.transfer;
      given.depth = CV_16U;
    }
    transform_ = transform_from(declared_profile(encoding), given);
  }
  if (!transform_) return;

  // Most embedded profiles are sRGB under one of its many names, and not worth a pass.
  cv::Mat samples(1, 256, CV_MAKETYPE(encoding.depth, encoding.channels));
  cv::RNG(1).fill(samples, cv::RNG::UNIFORM, 0, encoding.depth == CV_8U ? 256 : 65536);
  cv::Mat3b converted(samples.size());
  cv::Mat3b plain(samples.size());
  convert(samples, converted);
  convert_plainly(samples, plain);
  if (cv::norm(plain, converted, cv::NORM_INF) <= 1) transform_.reset();
}

void SrgbConverter::convert(const cv::Mat& colours, cv::Mat3b result) const {
  if (!transform_) return convert_plainly(colours, result);
  parallel_for(colours.rows, [&](int y) {
    const cv::Mat row = high_range_ == Transfer::kSrgb
                            ? colours.row(y)
                            : light_up_to_white(colours.row(y), high_range_);
    cmsDoTransform(transform_.get(), row.data, result.ptr(y), colours.cols);
  });
}

void lay_over_white(cv::Mat3b picture, const cv::Mat1b& alpha) {
  parallel_for(picture.rows, [&](int y) {
    for (int x = 0; x < picture.cols; ++x) {
      for (uint8_t& value : picture(y, x).val) {
        value = 255 - ((255 - value) * alpha(y, x) + 127) / 255;
      }
    }
  });
}

}  // namespace facesketch
