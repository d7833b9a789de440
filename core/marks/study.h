// SPDX-License-Identifier: GPL-3.0-or-later
// What is seen in a scene before any mark is made, whatever the medium.
#pragma once

#include "core/marks/valleys.h"
#include "core/subject/scene.h"

namespace facesketch {

inline constexpr double kPointsBetweenEyes = 150;  // in a portrait of head and shoulders

// All on one sheet, whose size depends on what the picture shows and not on its pixels.
struct Study {
  cv::Size size;
  float point = 1;    // pixels in a point (see medium.h)
  float feature = 1;  // pixels in a 150th of the eye distance, within limits
  cv::Matx23d from_source{};

  cv::Mat1b tone{};
  cv::Mat1f mask{};
  cv::Mat1b regions{};
  cv::Mat1f light{};  // the logarithm of the tone, a little smoothed
  cv::Rect shown{};   // the part that the photo covers, within the page's margins
  std::vector<FaceParts> faces{};
  std::vector<Eyes> heads{};

  std::vector<Valley> valleys{};
  std::vector<Valley> folds{};     // the longer and fainter ones of cloth
  std::vector<Valley> whiskers{};  // light lines on an animal's head

  // The rest is on a coarser grid. First the shares of what is there, which add up to 1.
  cv::Size grid{};
  cv::Mat1f skin{};
  cv::Mat1f hair{};
  cv::Mat1f short_hair{};  // brows, beards and fur
  cv::Mat1f cloth{};       // and all else

  cv::Mat1f figure{};    // the mask
  cv::Mat1f features{};  // 1 on eyes, nostrils and mouths
  cv::Mat1f youth{};     // 1 on a child
  cv::Mat1f curl{};      // 1 where hair is too curly to be combed
  cv::Mat2f flow{};      // of hair and folds: see orientation.h
  cv::Mat1f relief{};    // of the skin, in cells
  cv::Mat1f from_cut{};  // pixels to where the figure is cut off

  // Pixels in a cell of the grid, and cells between the eyes.
  [[nodiscard]] float cell() const {
    return static_cast<float>(size.width) / static_cast<float>(grid.width);
  }
  [[nodiscard]] float eye_cells() const {
    return static_cast<float>(kPointsBetweenEyes) * feature / cell();
  }

  // One of the grids, at a place on the sheet.
  template <typename Value>
  [[nodiscard]] Value at(const cv::Mat_<Value>& values, cv::Point2f place) const {
    const cv::Point2f half(0.5F, 0.5F);
    return sample(values, (place + half) * (1 / cell()) - half);
  }

  [[nodiscard]] cv::Mat1f on_sheet(const cv::Mat1f& values) const { return resized(values, size); }
  [[nodiscard]] cv::Mat1f on_grid(const cv::Mat1f& values) const { return resampled(values, grid); }
};

// In pixels of the fine sheet. It goes in steps, so that much the same photo gets the same one.
double point_for(const Layout& layout);

Study study_of(const Scene& scene, double point);
inline Study study_of(const Scene& scene) { return study_of(scene, point_for(scene.layout)); }

}  // namespace facesketch
