// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/linework.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/image/layers.h"

namespace facesketch {
namespace {

constexpr int kBandRows = 128;

// Contrast in proportion to the light, so that dark hair has as many lines as fair. The people are
// made darker than the paper, so that white hair and shirts have an outline.
cv::Mat1f lightness_of(const cv::Mat1b& tone, const cv::Mat1b& mask) {
  cv::Mat1f curve(1, 256);
  for (int i = 0; i < 256; ++i) {
    const auto level = static_cast<float>(i);
    curve(i) = std::log(level + 60) + 0.002F * std::max(0.F, level - 215);
  }
  cv::Mat1f lightness;
  cv::LUT(tone, curve, lightness);
  cv::scaleAdd(cv::Mat1f(mask), -0.33F / 255, lightness, lightness);
  return lightness;
}

// 1 where the surroundings of a face are dark.
cv::Mat1f dark_hair(const Scene& scene, const Layout& layout, cv::Size size) {
  cv::Mat1b heads = cv::Mat1b::zeros(size);
  for (const Eyes& eyes : layout.faces_on(size))
    fill_on_face(heads, eyes, {0, -0.2F}, {2.1F, 2.7F});
  const cv::Mat1b dark = heads & (blurred(resized(scene.tone, size), 1.5) < 110);
  return cv::Mat1f(cv::Mat1b(blurred(dark, 2))) / 255;
}

// The structure tensor as a doubled-angle vector along the edges, whose length is their agreement.
cv::Mat2f flow_of(const Scene& scene, const Layout& layout) {
  const double unit = layout.unit_on(layout.fine);
  const double scale = std::min(1.0, 2 / unit);
  const cv::Size size = scaled(scene.tone.size(), scale);
  const double pixels = std::max(1.0, unit * scale);
  const cv::Mat1f lightness =
      blurred(lightness_of(resized(scene.tone, size), resized(scene.mask, size)), 0.6);
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Scharr(lightness, across, -1, 1, 0, pixels / 32, 0, cv::BORDER_REPLICATE);
  cv::Scharr(lightness, down, -1, 0, 1, pixels / 32, 0, cv::BORDER_REPLICATE);
  cv::Mat3f tensor(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const float dx = across(y, x);
      const float dy = down(y, x);
      // Strong edges count for less than their square, or they would comb the hair beside them.
      const float weight = 1 / (std::sqrt(dx * dx + dy * dy) + 0.01F);
      tensor(y, x) = weight * cv::Vec3f(dy * dy - dx * dx, -2 * dx * dy, dx * dx + dy * dy);
    }
  });
  tensor = blurred(resized(tensor, scaled(size, 1 / pixels)), 1.8F);
  const cv::Mat3f around = blurred(tensor, 8);
  const cv::Mat1f hair = dark_hair(scene, layout, tensor.size());
  cv::Mat2f flow(tensor.size());
  flow.forEach([&](cv::Vec2f& along, const int* at) {
    const cv::Vec3f near = tensor(at);
    along = cv::Vec2f(near[0], near[1]) / (near[2] + 0.016F);
    // Dark hair shows few strands of its own, so it is combed as the shapes around it run.
    const cv::Vec2f far(around(at)[0], around(at)[1]);
    const auto vague = static_cast<float>(1 - cv::norm(along));
    along += far * (0.8F * hair(at) * vague / (static_cast<float>(cv::norm(far)) + 1e-4F));
  });
  return flow;
}

void set_headings(const cv::Mat2f& flow, Linework& lines) {
  std::array<cv::Mat, 2> parts;
  cv::split(flow, parts.data());
  parallel_for(2, [&](int i) { parts[i] = resized(parts[i], lines.heading.size()); });
  parallel_for(lines.heading.rows, [&](int y) {
    cv::Mat1f length;
    cv::Mat1f angle;
    cv::cartToPolar(parts[0].row(y), parts[1].row(y), length, angle);
    length.convertTo(lines.combed.row(y), CV_8U, 255);
    angle.convertTo(lines.heading.row(y), CV_8U, 128 / CV_PI, -0.5);
  });
}

std::array<cv::Point2f, 256> unit_steps() {
  std::array<cv::Point2f, 256> steps;
  for (size_t i = 0; i < steps.size(); ++i) {
    const double angle = CV_PI * (static_cast<double>(i) + 0.5) / 256;
    steps[i] = cv::Point2d(std::cos(angle), std::sin(angle));
  }
  return steps;
}

// The fine tone, and the depth of the valley across the heading at two widths.
cv::Mat4f responses(const cv::Mat1b& tone, const cv::Mat1b& mask, const cv::Mat1b& heading,
                    double unit, double coarse_pixel) {
  static const std::array<cv::Point2f, 256> steps = unit_steps();
  const cv::Mat1f lightness = lightness_of(tone, mask);
  const std::array<double, 2> sigmas{std::max(0.6, 0.3 * unit), std::max(1.0, 0.7 * unit)};
  std::array<cv::Mat1f, 2> smooth;
  for (int i = 0; i < 2; ++i) {
    cv::copyMakeBorder(blurred(lightness, sigmas[i]), smooth[i], 1, 1, 1, 1, cv::BORDER_REPLICATE);
  }
  const cv::Mat1f sharp = tone;
  const double lost = 0.9F * std::sqrt(std::max(0.0, coarse_pixel * coarse_pixel - 1));
  const cv::Mat1f soft = lost > 0.1 ? cv::Mat1f(blurred(sharp, lost)) : sharp;

  cv::Mat4f result(tone.size());
  for (int y = 0; y < tone.rows; ++y) {
    for (int x = 0; x < tone.cols; ++x) {
      const cv::Point2f along = steps[heading(y, x)];
      cv::Vec4f& out = result(y, x);
      out = {sharp(y, x) - soft(y, x), 0, 0, 0};
      for (int i = 0; i < 2; ++i) {
        const float* above = &smooth[i](y, x + 1);
        const float* here = &smooth[i](y + 1, x + 1);
        const float* below = &smooth[i](y + 2, x + 1);
        const float xx = here[-1] - 2 * here[0] + here[1];
        const float yy = above[0] - 2 * here[0] + below[0];
        const float xy = (below[1] - below[-1] - above[1] + above[-1]) / 4;
        const float curvature =
            along.y * along.y * xx - 2 * along.x * along.y * xy + along.x * along.x * yy;
        out[i + 1] = curvature * static_cast<float>(sigmas[i] * sigmas[i] + 0.17);
      }
    }
  }
  return result;
}

cv::Vec4f sample(const cv::Mat4f& values, cv::Point2f at) {
  const int x = static_cast<int>(at.x);
  const int y = static_cast<int>(at.y);
  const float right = at.x - static_cast<float>(x);
  const float down = at.y - static_cast<float>(y);
  const cv::Vec4f* top = &values(y, x);
  const cv::Vec4f* bottom = &values(y + 1, x);
  return (top[0] * (1 - right) + top[1] * right) * (1 - down) +
         (bottom[0] * (1 - right) + bottom[1] * right) * down;
}

// Averages the responses along the heading, which joins lines up and dissolves pores and noise.
void trace_band(const Scene& scene, cv::Range rows, double unit, double coarse_pixel,
                Linework& lines) {
  static const std::array<cv::Point2f, 256> steps = unit_steps();
  const auto stride = static_cast<float>(std::max(0.9, 0.45 * unit));
  constexpr int kTaps = 3;
  const int reach = cvCeil(kTaps * stride) + 1;
  const int margin = reach + cvCeil(2.5 * std::max(unit, coarse_pixel)) + 3;
  const cv::Range wide(std::max(0, rows.start - margin),
                       std::min(scene.tone.rows, rows.end + margin));
  cv::Mat4f raw;
  cv::copyMakeBorder(responses(scene.tone.rowRange(wide), scene.mask.rowRange(wide),
                               lines.heading.rowRange(wide), unit, coarse_pixel),
                     raw, reach, reach, reach, reach, cv::BORDER_REPLICATE);
  for (int y = rows.start; y < rows.end; ++y) {
    for (int x = 0; x < scene.tone.cols; ++x) {
      const cv::Point here(x + reach, y - wide.start + reach);
      cv::Vec4f near = raw(here);
      cv::Vec4f far = near;
      if (near != cv::Vec4f()) {
        const cv::Point2f step = stride * steps[lines.heading(y, x)];
        const auto pair = [&](float taps) {
          return sample(raw, cv::Point2f(here) + taps * step) +
                 sample(raw, cv::Point2f(here) - taps * step);
        };
        const cv::Vec4f first = pair(1);
        far = 0.2F * near + 0.18F * first + 0.14F * pair(2) + 0.08F * pair(kTaps);
        near = 0.5F * near + 0.25F * first;
      }
      lines.fine_tone(y, x) = cv::saturate_cast<uint8_t>(kNeutral + near[0]);
      // A mark that its surroundings do not follow is more often a speck than a line.
      const float gain = std::lerp(550.F, 1000.F, smoothstep(30, 120, lines.combed(y, x)));
      lines.thin(y, x) = cv::saturate_cast<uint8_t>(gain * far[1]);
      lines.broad(y, x) = cv::saturate_cast<uint8_t>(gain * far[2]);
    }
  }
}

cv::Mat1b eyes_of(const Layout& layout) {
  cv::Mat1b eye_mask = cv::Mat1b::zeros(layout.coarse);
  for (const Eyes& eyes : layout.faces_on(layout.coarse)) {
    for (const float side : {-0.5F, 0.5F}) fill_on_face(eye_mask, eyes, {side, 0}, {0.27F, 0.12F});
  }
  return blurred(eye_mask, std::max(0.5, 2 * layout.unit_on(layout.coarse)));
}

}  // namespace

float line_cover(float strength) { return std::tanh(std::max(0.F, strength - 14) / 40); }

Linework linework_of(const Scene& scene) {
  const Layout& layout = scene.layout;
  const cv::Size size = layout.fine;
  const double unit = layout.unit_on(size);
  const double coarse_pixel = static_cast<double>(size.width) / layout.coarse.width;
  Linework lines{cv::Mat1b(size), cv::Mat1b(size), cv::Mat1b(size), {},
                 eyes_of(layout), cv::Mat1b(size), cv::Mat1b(size), scene.mask};
  set_headings(flow_of(scene, layout), lines);
  parallel_for((size.height + kBandRows - 1) / kBandRows, [&](int band) {
    const cv::Range rows(band * kBandRows, std::min(size.height, (band + 1) * kBandRows));
    trace_band(scene, rows, unit, coarse_pixel, lines);
  });
  cv::Mat1b covers(1, 256);
  for (int i = 0; i < 256; ++i)
    covers(i) = cv::saturate_cast<uint8_t>(255 * line_cover(static_cast<float>(i)));
  cv::LUT(0.5 * lines.thin + 0.5 * lines.broad, covers, lines.haze);
  lines.haze = blurred(resized(lines.haze, layout.coarse), 1);
  return lines;
}

}  // namespace facesketch
