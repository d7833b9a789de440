// SPDX-License-Identifier: GPL-3.0-or-later
// The points by which a head is measured and bent, and the pose that is taken out of them.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/face/faces.h"

namespace facesketch::revise {

// The face frame has its origin between the eyes, y downwards, and the eye distance as its unit.
inline const Eyes kFrameEyes{{-0.5F, 0}, {0.5F, 0}};

enum class Part {
  kEyeCorner,
  kUpperLid,
  kLowerLid,
  kBrowTop,
  kBrowBottom,
  kNose,
  kUpperLip,
  kLowerLip,
  kLipCorner,
  kCheek,  // and the rest of the bare skin
  kOval,
  // The mesh does not reach these.
  kEar,
  kHairline,
  kSkull,
  kNeck,
  kShoulders,
};

// A site is named by the mesh's number for it on the viewer's left. These are the ones that have a
// name here; those from kEarTop on are not in the mesh.
enum SiteName {
  kUpperLipTop = 0,
  kNoseTip = 1,
  kNoseBase = 2,
  kGlabella = 9,
  kUpperLipBottom = 13,
  kLowerLipTop = 14,
  kLowerLipBottom = 17,
  kTemple = 21,
  kOuterCanthus = 33,
  kBrowTail = 46,
  kCheekApple = 50,
  kBrowUnderside = 52,
  kJawAngle = 58,
  kMouthCorner = 61,
  kEarLobeRoot = 93,
  kNostril = 98,
  kBrowPeak = 105,
  kCheekbone = 111,
  kEarTopRoot = 127,
  kNoseWing = 129,
  kBelowEar = 132,
  kInnerCanthus = 133,
  kJowl = 136,
  kLowerLidMiddle = 145,
  kChinSide = 150,
  kChin = 152,
  kUpperLidMiddle = 159,
  kNasion = 168,
  kJawSide = 172,
  kChinCorner = 176,
  kChinBoss = 199,
  kCheekHollow = 207,
  kBelowMouthCorner = 210,
  kSmileFold = 216,
  kFaceSide = 234,
  kEarTop = kLandmarks,
  kEarRim,
  kEarLobe,
  kHairlineMiddle,
  kHairlineCorner,
  kHairlineSide,
  kCrown,
  kCrownSide,
  kSkullCorner,
  kSkullSide,
  kNeckSide,
  kNeckBase,
  kBreastbone,
  kShoulder,
  kSiteNames,
};

struct Site {
  int name;
  Part part;
  int side;      // -1 on the viewer's left, 0 on the midline and 1 on the right
  int landmark;  // its own, or for a site outside the mesh the name of the site that it hangs from
  cv::Point2f offset{};  // from that site, outwards and down
};

// Those of the mesh come first.
const std::vector<Site>& sites();
int mesh_sites();
int site_index(int name, int side);

// A point for each site, or for each site of the mesh.
using Shape = std::vector<cv::Point2f>;

Shape operator+(Shape a, const Shape& b);
Shape operator-(Shape a, const Shape& b);
Shape operator*(Shape a, double factor);

// One side of a shape, in coordinates whose x grows outwards.
struct Half {
  const Shape& shape;
  int side;

  [[nodiscard]] cv::Point2f turned(cv::Point2f point) const {
    return {side < 0 ? -point.x : point.x, point.y};
  }
  cv::Point2f operator[](int name) const { return turned(shape[site_index(name, side)]); }
  [[nodiscard]] cv::Point2f eye() const;
};

Eyes eyes_of(const Shape& shape);

// A place that follows a site: outwards and down from it.
struct Place {
  int site;
  float out = 0;
  float down = 0;
};

// A smooth line through places on one side, in the shape's own coordinates.
std::vector<cv::Point2f> line_through(const Half& half, const std::vector<Place>& places);

// That line on both sides, as a closed outline.
std::vector<cv::Point2f> outline_through(const Shape& shape, const std::vector<Place>& places);

// The outline of the lips, of an eye, of a brow, of the jaw from temple to temple, and of the face.
std::vector<cv::Point2f> lips_of(const Shape& shape);
std::vector<cv::Point2f> eye_of(const Half& half);
std::vector<cv::Point2f> brow_of(const Half& half);
std::vector<cv::Point2f> jaw_of(const Shape& shape);
std::vector<cv::Point2f> face_of(const Shape& shape);

// The sites of the mesh, in the face frame.
Shape mesh_shape(const Face& face);

// Less the other sites.
inline Shape mesh_of(const Shape& shape) { return {shape.begin(), shape.begin() + mesh_sites()}; }

// Adds the other sites at their usual places.
Shape with_outer_sites(Shape mesh);

Shape symmetrical(const Shape& shape);

// A weak perspective view of a frontal shape. Depth is towards the viewer from the eyes.
struct Pose {
  cv::Matx22f linear = cv::Matx22f::eye();
  cv::Point2f shift{};
  cv::Point2f per_depth{};

  [[nodiscard]] cv::Point2f seen(cv::Point2f frontal, float depth) const {
    return linear * frontal + shift + per_depth * depth;
  }
  [[nodiscard]] Shape seen(Shape frontal, const std::vector<float>& depths) const;
  [[nodiscard]] Shape frontal(Shape seen, const std::vector<float>& depths) const;
};

// The pose in which the mesh `usual` comes nearest to `seen`, by least squares.
Pose fit_pose(const Shape& seen, const Shape& usual, const std::vector<float>& depths);

}  // namespace facesketch::revise
