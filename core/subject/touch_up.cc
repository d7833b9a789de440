// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/touch_up.h"

#include <glib.h>

#include "core/base/error.h"
#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {
namespace {

TouchUp parse_touch_up(const std::string& text) {
  constexpr double kFurthest = 1e6;
  const std::vector<std::string> words = split(text, ", ");
  const auto refusal = [&] {
    return Error(Fault::kUsage,
                 format(_("The option “touch-up” must be “keep” or “remove”, a radius and some "
                          "points, as in remove,20,X1,Y1,X2,Y2; not “%s”."),
                        printable(text).c_str()));
  };
  if (words.size() < 4 || words.size() % 2 != 0 || (words[0] != "keep" && words[0] != "remove"))
    throw refusal();
  const auto number = [&](size_t i) {
    char* end = nullptr;
    const double value = g_ascii_strtod(words[i].c_str(), &end);
    if (*end != 0 || !(std::abs(value) < kFurthest)) throw refusal();
    return static_cast<float>(value);
  };
  TouchUp touch_up{words[0] == "keep", number(1), {}};
  if (touch_up.radius <= 0) throw refusal();
  for (size_t i = 2; i < words.size(); i += 2)
    touch_up.points.emplace_back(number(i), number(i + 1));
  return touch_up;
}

std::string touch_up_text(const TouchUp& touch_up) {
  std::string text = (touch_up.keep ? "keep," : "remove,") + number_text(touch_up.radius);
  for (const cv::Point2f& point : touch_up.points)
    text += format(",%s,%s", number_text(point.x).c_str(), number_text(point.y).c_str());
  return text;
}

void apply(const TouchUp& touch_up, const cv::Mat3b& sheet, const cv::Matx23d& sheet_from_picture,
           cv::Mat1b& mask) {
  constexpr double kSure = 0.6;  // of the radius
  constexpr double kReach = 1.4;
  enum Marker { kUndecided, kBrushed, kUntouched };
  const double radius =
      std::clamp(touch_up.radius * std::hypot(sheet_from_picture(0, 0), sheet_from_picture(0, 1)),
                 1.0, 4000.0);
  // The watershed decides nothing on the edge of its picture, so that lies beyond the sheet's.
  const cv::Point rim(1, 1);
  std::vector<cv::Point> path;
  for (const cv::Point2f& point : touch_up.points)
    path.emplace_back(transformed(sheet_from_picture, point));
  path.push_back(path.back());
  const cv::Point room = cv::Point(1, 1) * (cvCeil(kReach * radius) + 4);
  const cv::Rect bounds = cv::boundingRect(path);
  const cv::Rect box = cv::Rect(bounds.tl() - room, bounds.br() + room) & cv::Rect({}, mask.size());
  if (box.empty()) return;
  for (cv::Point& point : path) point += rim - box.tl();
  cv::Mat3b colours;
  cv::copyMakeBorder(blurred(sheet(box), 0.8), colours, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat1i markers(colours.size(), kUntouched);
  cv::polylines(markers, path, false, int{kUndecided}, cvRound(2 * kReach * radius));
  cv::polylines(markers, path, false, int{kBrushed}, cvRound(2 * kSure * radius));
  cv::watershed(colours, markers);
  const cv::Mat1b brushed = blurred(cv::Mat1b(markers({rim, box.size()}) != int{kUntouched}), 0.8);
  cv::Mat1b part = mask(box);
  cv::addWeighted(part.mul(~brushed, 1.0 / 255), 1, brushed, touch_up.keep ? 1 : 0, 0, part);
}

}  // namespace

Field touch_ups_field(std::vector<TouchUp>& touch_ups) {
  return {std::string(),
          [&touch_ups] { return OptionValue(joined(touch_ups, ";", touch_up_text)); },
          [&touch_ups](const OptionValue& text) {
            std::vector<TouchUp> parsed;
            for (const std::string& part : split(std::get<std::string>(text), ";"))
              parsed.push_back(parse_touch_up(part));
            touch_ups = parsed;
          }};
}

cv::Mat1b touched_up(const cv::Mat1b& mask, const cv::Mat3b& sheet,
                     const std::vector<TouchUp>& touch_ups, const cv::Matx23d& sheet_from_picture) {
  cv::Mat1b result = mask.clone();
  for (const TouchUp& touch_up : touch_ups) apply(touch_up, sheet, sheet_from_picture, result);
  return result;
}

}  // namespace facesketch
