// SPDX-License-Identifier: GPL-3.0-or-later
// The sizes at which a picture is worked on, and where its faces lie.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/face/faces.h"
#include "core/face/frame.h"

namespace facesketch {

// Lengths that scale with the face are given in units: a fiftieth of the distance between the eyes,
// which is one pixel of the standard frame.
inline constexpr double kUnitsBetweenEyes = 50;

// Who is to be drawn, in a picture's own coordinates.
struct Cast {
  std::vector<Face> faces;
  std::vector<Face> profiles{};  // and any other head whose eyes are not both in view, or not human
  std::vector<Face> others{};    // found, but not to be drawn
  bool exclusive = false;        // nor is anyone whose head was not found
  bool operator==(const Cast&) const = default;
};

// What the result shows of the source.
struct Page {
  cv::Size size;    // in pixels
  cv::Rect region;  // of the source; it may reach beyond it
  int margin = 0;   // pixels along each side that stay bare

  [[nodiscard]] cv::Matx23d from_picture() const;
  bool operator==(const Page&) const = default;
};

inline Page whole_page(cv::Size source) { return {source, {{}, source}}; }

// Everything is worked on upright. A sheet is a resized copy of the whole upright page.
struct Layout {
  cv::Size source;
  Page page;
  Turn turn;          // sets the page upright
  cv::Size picture;   // the page, upright
  cv::Size fine{};    // the sheet that lines and fine tone are taken from
  cv::Size coarse{};  // the sheet of the estimate, at about the scale of the frame
  Frame frame;
  bool aligned = false;   // the picture is the frame, whatever its size
  Cast cast;              // on the upright page
  cv::Rect2d shown{};     // there: what lies within both the source and the margins
  double eye_pixels = 0;  // there, of the head that sets the unit

  [[nodiscard]] cv::Matx23d from_source(cv::Size sheet) const;

  // A picture of any size that covers the source, on the fine sheet. Its edges repeat beyond it.
  [[nodiscard]] cv::Mat on_fine_sheet(const cv::Mat& covering) const;

  // It reaches beyond the sheet of a close-up.
  [[nodiscard]] cv::Rect shown_on(cv::Size sheet) const;

  [[nodiscard]] std::vector<Eyes> faces_on(cv::Size sheet) const;
  // The head_of each face, and then of each profile.
  [[nodiscard]] std::vector<Eyes> heads_on(cv::Size sheet) const;
  // Those, and then the others.
  [[nodiscard]] std::vector<Eyes> everyone_on(cv::Size sheet) const;

  // Pixels in a unit of the largest head; without one, of a head that would suit the picture.
  [[nodiscard]] double unit_on(cv::Size sheet) const;

  [[nodiscard]] cv::Matx23d frame_from(cv::Size sheet, int face) const;

  // The faces on the page as it lies.
  [[nodiscard]] std::vector<Face> faces_on_page() const;

  bool operator==(const Layout&) const = default;
};

// The cast is in the source's coordinates.
Layout layout_on(const Page& page, cv::Size source, const Cast& cast, const Frame& frame);

inline Layout layout_around(cv::Size source, const Cast& cast, const Frame& frame) {
  return layout_on(whole_page(source), source, cast, frame);
}

// With smaller sheets, if the fine one has more than that many pixels.
Layout reduced(Layout layout, double pixels);

// A close-up holds this circle around its head: see on_face.
inline const cv::Point2f kCloseUpCentre(0, 0.25F);
inline constexpr float kCloseUpRadius = 2.55F;

// Of a part of the page around one of its heads_on, at that head's own scale.
Layout close_up_of(const Layout& layout, const Eyes& head);

// Throws Fault::kUnsuited if the picture has quite another shape than the frame.
Layout aligned_layout(cv::Size picture, const Frame& frame);

}  // namespace facesketch
