// SPDX-License-Identifier: GPL-3.0-or-later
// A pair of eyes, which fixes where a face is, how large, and which way up.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/base/option.h"
#include "core/image/warp.h"

namespace facesketch {

// Eye centres in pixels, (0, 0) being the centre of the top left pixel. `left` is the eye that is
// on the viewer's left when the face is upright.
struct Eyes {
  cv::Point2f left;
  cv::Point2f right;
  bool operator==(const Eyes&) const = default;
};

double eye_distance(const Eyes& eyes);

inline cv::Point2f between(const Eyes& eyes) { return (eyes.left + eyes.right) / 2; }

// A point given in eye distances, to the right of and below the point between the eyes.
cv::Point2f on_face(const Eyes& eyes, cv::Point2f offset);

// Whether two pairs of eyes are too close to belong to two people.
bool same_face(const Eyes& a, const Eyes& b);

// The rotation, scaling and shift that takes the eyes `from` to the eyes `to`.
cv::Matx23d transform_between(const Eyes& from, const Eyes& to);

Eyes transformed(const cv::Matx23d& to_from, const Eyes& eyes);

// Fills an ellipse on a face. Its centre and half axes are measured as in on_face.
void fill_on_face(cv::Mat1b& sheet, const Eyes& eyes, cv::Point2f centre, cv::Size2f half_axes);

// 255 on the middle of each face.
cv::Mat1b faces_of(const std::vector<Eyes>& faces, cv::Size sheet);

// Eye centres as "X1,Y1,X2,Y2"; no eyes are the empty text.
Field eyes_field(std::optional<Eyes>& eyes);
std::string eyes_text(const std::optional<Eyes>& eyes);
std::optional<Eyes> parse_eyes(const std::string& text);

// Any number of them, with ";" between.
Field eyes_field(std::vector<Eyes>& list);

// The square around a circle on a face, measured as in on_face.
cv::Rect box_on_face(const Eyes& eyes, cv::Point2f centre, float radius);

}  // namespace facesketch
