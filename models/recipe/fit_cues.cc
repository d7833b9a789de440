// SPDX-License-Identifier: GPL-3.0-or-later
#include "models/recipe/fit_cues.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/image/folder.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"

namespace facesketch {
namespace {

// Witnesses' sketches are light, and range from bare lines to soft shading.
cv::Mat3b drawing_of(const cv::Mat3b& photo, size_t number, const Synthesiser& starter) {
  constexpr std::array kManners = {"--hatching 0", "--hatching 0.4 --darkness 0.7",
                                   "--medium ink --hatching 0.3", "--strokes 0"};
  ConvertOptions options;
  parse_options(option_table(options), kManners[number % kManners.size()]);
  cv::Mat drawing = convert({photo}, starter, options).picture();
  if (drawing.channels() == 1) cv::cvtColor(drawing, drawing, cv::COLOR_GRAY2RGB);
  return drawing;
}

// The `count` main axes of the rows, each divided by the root of its variance plus `ridge` times
// their mean variance.
cv::Mat1f whitening_axes(const cv::Mat1f& rows, int count, double ridge) {
  const cv::PCA pca(rows, cv::noArray(), cv::PCA::DATA_AS_ROW, count);
  cv::Mat1f gains;
  cv::pow(pca.eigenvalues + ridge * cv::mean(pca.eigenvalues)[0], -0.5, gains);
  return cv::Mat::diag(gains) * pca.eigenvectors;
}

}  // namespace

cv::Mat1f mean_row(const cv::Mat1f& rows) {
  cv::Mat1f mean;
  cv::reduce(rows, mean, 0, cv::REDUCE_AVG);
  return mean;
}

std::array<CueWhitening, kCues> fit_cues(const std::filesystem::path& photos,
                                         const std::vector<cv::Point2f>& usual_shape) {
  constexpr std::array<double, kCues> kRidges = {3, 1};
  const std::vector<FoundPicture> files = find_pictures({photos}).pictures;
  const Synthesiser starter(read_model({}), Direction::kToSketch);
  std::vector<std::pair<Cues, Cues>> pairs(files.size());
  parallel_for(static_cast<int>(files.size()), [&](int i) {
    const cv::Mat3b photo = read_picture(files[i].path);
    const cv::Mat3b drawing = drawing_of(photo, i, starter);
    pairs[i] = {measure_cues(photo, largest_face(photo), false, usual_shape),
                measure_cues(drawing, largest_face(drawing), true, usual_shape)};
  });
  std::array<CueWhitening, kCues> whitenings;
  for (int cue = 0; cue < kCues; ++cue) {
    cv::Mat1f photographed;
    cv::Mat1f drawn;
    for (const auto& [photo, drawing] : pairs) {
      photographed.push_back(photo[cue]);
      drawn.push_back(drawing[cue]);
    }
    // The embedding was trained to be even; the landmarks' few main ways of varying would drown the
    // rest.
    const int length = kCueLengths[cue];
    const cv::Mat1f even = cue == kEmbeddingCue ? cv::Mat1f(cv::Mat1f::eye(length, length))
                                                : whitening_axes(photographed, length, 0);
    whitenings[cue] = {
        mean_row(photographed), mean_row(drawn),
        whitening_axes((drawn - photographed) * even.t(), length, kRidges[cue]) * even};
  }
  return whitenings;
}

}  // namespace facesketch
