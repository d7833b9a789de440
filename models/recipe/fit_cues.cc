// SPDX-License-Identifier: GPL-3.0-or-later
// Learns how the face embedding differs between photos and drawings, from simulated hands.
//
//     fit-cues HANDS OUTPUT
//
// HANDS holds each photo as NAME.png and its drawings as NAME-1.png, NAME-2.png and so on. All else
// in the installed averages is copied, since released indexes depend on it.

#include <cstdio>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/folder.h"
#include "core/image/picture_file.h"
#include "core/model/averages.h"
#include "models/recipe/recipe_main.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

fs::path drawing_file(const fs::path& photo, int hand) {
  return photo.parent_path() / (photo.stem().string() + '-' + std::to_string(hand) + ".png");
}

// The simulated hands keep to the photo's shapes, as no artist does.
cv::Mat3b out_of_proportion(const cv::Mat3b& drawing, const Eyes& eyes, cv::RNG& random) {
  constexpr double kKnotPitch = 0.75;  // in eye distances, as is the next
  constexpr double kBend = 0.055;
  constexpr double kStretch = 0.05;
  const double distance = eye_distance(eyes);
  cv::Mat2f places(cv::Size(cv::Size2d(drawing.size()) / (kKnotPitch * distance)));
  random.fill(places, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(kBend * distance));
  cv::resize(places, places, drawing.size(), 0, 0, cv::INTER_CUBIC);
  const auto stretch = static_cast<float>(random.gaussian(kStretch));
  for (int y = 0; y < places.rows; ++y) {
    for (int x = 0; x < places.cols; ++x) {
      const cv::Point2f at = cv::Point(x, y);
      places(y, x) += cv::Vec2f(at.x, at.y + stretch * (at.y - eyes.left.y));
    }
  }
  cv::Mat3b bent;
  cv::remap(drawing, bent, places, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return bent;
}

// A row for each picture.
struct Sitter {
  cv::Mat1f photo;
  cv::Mat1f drawings;
};

// A picture in which no face is found is left out.
Sitter embed(const fs::path& file, int seed) {
  Sitter sitter;
  const cv::Mat3b photo = read_picture(file);
  const std::vector<Face> faces = find_faces(photo);
  if (faces.size() != 1) return sitter;
  sitter.photo = measure_cue(kEmbeddingCue, photo, faces[0], false, {});
  cv::RNG random(seed);
  for (int hand = 1; fs::exists(drawing_file(file, hand)); ++hand) {
    const cv::Mat3b drawing =
        out_of_proportion(read_picture(drawing_file(file, hand)), faces[0].eyes, random);
    const std::vector<Face> drawn = find_faces(drawing);
    if (drawn.size() == 1)
      sitter.drawings.push_back(measure_cue(kEmbeddingCue, drawing, drawn[0], true, {}));
  }
  return sitter;
}

cv::Mat1f mean_row(const cv::Mat1f& rows) {
  cv::Mat1f mean;
  cv::reduce(rows, mean, 0, cv::REDUCE_AVG);
  return mean;
}

// Linear discriminant analysis: the axes on which people differ most, once those on which a drawing
// departs from its photo have been shortened.
CueWhitening whitening_of(const std::vector<Sitter>& sitters) {
  constexpr double kRidge = 2;  // times the mean variance
  cv::Mat1f photos;
  cv::Mat1f drawn;  // the mean of each sitter's drawings
  cv::Mat1f gaps;
  for (const Sitter& sitter : sitters) {
    if (sitter.drawings.empty()) continue;
    photos.push_back(sitter.photo);
    drawn.push_back(mean_row(sitter.drawings));
    gaps.push_back(cv::Mat1f(sitter.drawings - cv::repeat(sitter.photo, sitter.drawings.rows, 1)));
  }
  std::printf("%d photos, %d drawings\n", photos.rows, gaps.rows);
  const cv::PCA within(gaps, cv::noArray(), cv::PCA::DATA_AS_ROW);
  cv::Mat1f gains;
  cv::pow(within.eigenvalues + kRidge * cv::mean(within.eigenvalues)[0], -0.5, gains);
  const cv::Mat1f even = cv::Mat::diag(gains) * within.eigenvectors;

  CueWhitening whitening{mean_row(photos), mean_row(drawn), {}};
  cv::Mat1f people;
  cv::vconcat(photos - cv::repeat(whitening.photo_mean, photos.rows, 1),
              drawn - cv::repeat(whitening.sketch_mean, drawn.rows, 1), people);
  const cv::PCA between(people * even.t(), cv::noArray(), cv::PCA::DATA_AS_ROW,
                        kCueLengths[kEmbeddingCue]);
  whitening.axes = between.eigenvectors * even;
  return whitening;
}

void fit(const fs::path& hands, const fs::path& output) {
  std::vector<fs::path> photos;
  for (const FoundPicture& file : find_pictures({hands}).pictures) {
    if (fs::exists(drawing_file(file.path, 1))) photos.push_back(file.path);
  }
  std::vector<Sitter> sitters(photos.size());
  parallel_for(static_cast<int>(photos.size()),
               [&](int i) { sitters[i] = embed(photos[i], i + 1); });
  Averages all = averages();
  all.cues[kEmbeddingCue] = whitening_of(sitters);
  write_averages(output, all);
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) {
  return facesketch::recipe_main(argc, argv, "fit-cues HANDS OUTPUT", facesketch::fit);
}
