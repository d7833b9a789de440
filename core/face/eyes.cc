// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/eyes.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

double eye_distance(const Eyes& eyes) { return cv::norm(eyes.right - eyes.left); }

cv::Matx23d transform_between(const Eyes& from, const Eyes& to) {
  const cv::Point2d u = from.right - from.left;
  const cv::Point2d v = to.right - to.left;
  const double a = u.dot(v) / u.dot(u);
  const double b = u.cross(v) / u.dot(u);
  return {a, -b, to.left.x - a * from.left.x + b * from.left.y,
          b, a,  to.left.y - b * from.left.x - a * from.left.y};
}

Eyes transformed(const cv::Matx23d& to_from, const Eyes& eyes) {
  return {transformed(to_from, eyes.left), transformed(to_from, eyes.right)};
}

cv::Point2f on_face(const Eyes& eyes, cv::Point2f offset) {
  const cv::Point2f across = eyes.right - eyes.left;
  return between(eyes) + offset.x * across + offset.y * cv::Point2f(-across.y, across.x);
}

void fill_on_face(cv::Mat1b& sheet, const Eyes& eyes, cv::Point2f centre, cv::Size2f half_axes) {
  const cv::Point2f across = eyes.right - eyes.left;
  const cv::RotatedRect ellipse(on_face(eyes, centre),
                                half_axes * static_cast<float>(2 * eye_distance(eyes)),
                                cv::fastAtan2(across.y, across.x));
  cv::ellipse(sheet, ellipse, 255, cv::FILLED);
}

Field eyes_field(std::optional<Eyes>& eyes) {
  return {std::string(), [&eyes] { return OptionValue(eyes_text(eyes)); },
          [&eyes](const OptionValue& text) { eyes = parse_eyes(std::get<std::string>(text)); }};
}

std::string eyes_text(const std::optional<Eyes>& eyes) {
  if (!eyes) return "";
  return number_text(eyes->left.x) + "," + number_text(eyes->left.y) + "," +
         number_text(eyes->right.x) + "," + number_text(eyes->right.y);
}

std::optional<Eyes> parse_eyes(const std::string& text) {
  if (text.empty()) return std::nullopt;
  constexpr double kFarthest = 1e6;
  std::array<float, 4> numbers{};
  g_auto(GStrv) parts = g_strsplit(text.c_str(), ",", -1);
  bool sound = g_strv_length(parts) == numbers.size();
  for (size_t i = 0; sound && i < numbers.size(); ++i) {
    char* end = nullptr;
    const double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
    sound = end != parts[i] && *end == '\0' && std::abs(number) <= kFarthest;
    if (sound) numbers[i] = static_cast<float>(number);
  }
  const Eyes eyes{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  if (!sound || cv::norm(eyes.right - eyes.left) < 1) {
    throw Error(Fault::kUsage, format(_("The option “eyes” must be two different points in pixels, "
                                        "written X1,Y1,X2,Y2, not “%s”."),
                                      printable(text).c_str()));
  }
  return eyes;
}

Field eyes_field(std::vector<Eyes>& list) {
  const auto get = [&list] { return OptionValue(joined(list, ";", eyes_text)); };
  return {std::string(), get, [&list](const OptionValue& text) {
            std::vector<Eyes> parsed;
            for (const std::string& part : split(std::get<std::string>(text), ";")) {
              parsed.push_back(*parse_eyes(part));
            }
            list = parsed;
          }};
}

bool same_face(const Eyes& a, const Eyes& b) {
  constexpr double kNearest = 0.8;  // eye distances between two people
  return cv::norm(between(a) - between(b)) < kNearest * std::max(eye_distance(a), eye_distance(b));
}

cv::Mat1b faces_of(const std::vector<Eyes>& faces, cv::Size sheet) {
  cv::Mat1b ovals = cv::Mat1b::zeros(sheet);
  for (const Eyes& eyes : faces) fill_on_face(ovals, eyes, {0, 0.35F}, {0.55F, 0.9F});
  return ovals;
}

cv::Rect box_on_face(const Eyes& eyes, cv::Point2f centre, float radius) {
  const cv::Point2d middle = on_face(eyes, centre);
  const cv::Point2d reach = cv::Point2d(radius, radius) * eye_distance(eyes);
  return pixels_in({middle - reach, middle + reach});
}

}  // namespace facesketch
