// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/best_matcher.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/face/head.h"
#include "core/model/averages.h"
#include "core/numeric/product.h"
#include "core/search/matchers/edge_cells.h"
#include "core/search/matchers/elastic.h"

namespace facesketch {
namespace {

constexpr int kNeighbourhood = 9 * kDirections;  // the values of a cell and the eight around it
constexpr float kShift = 3.5F;                   // pixels of the head that a part may move

// A descriptor is the edges, which count 1 in a score, and then the cues.
constexpr int kEdgeBytes = kDirections * kCells;
constexpr int kBytes = std::accumulate(kCueLengths.begin(), kCueLengths.end(), kEdgeBytes);

using CueWeights = std::array<double, kCues>;
constexpr CueWeights kCueWeights = {0, 0.115, 0.18};
constexpr CueWeights kFormat2Weights = {0.135, 0.07, 0};
// In the distance that picks the shortlist.
constexpr CueWeights kStoredWeights = {0.135, 0.07, 0.18};

// How far a second look moves a score for likeness to the picks, and how much of the likeness to
// the usual candidates it takes off.
constexpr double kEdgePull = 0.25;
constexpr CueWeights kCuePulls = {0.3, 0, 0.4};
constexpr double kUsualShare = 0.5;

using Cues = std::array<cv::Mat1f, kCues>;

// Zeros for a face without landmarks.
Cues cues_of(const cv::Mat3b& picture, const Face& face, bool drawn, bool with_dlib) {
  Cues cues;
  for (const Cue cue : {kDlibCue, kProportionsCue, kEmbeddingCue}) {
    cues[cue] =
        face.landmarks.empty() || (cue == kDlibCue && !with_dlib)
            ? cv::Mat1f(1, kCueLengths[cue], 0.F)
            : averages().cues[cue](measure_cue(cue, picture, face, drawn, averages().shape), drawn);
  }
  return cues;
}

Descriptor descriptor_of(const cv::Mat1f& edges, const Cues& cues) {
  cv::Mat1f all = edges.reshape(1, 1);
  for (int cue = 0; cue < kCues; ++cue)
    cv::hconcat(all, cues[cue] * std::sqrt(kStoredWeights[cue]), all);
  return quantised(all, kBytesPerUnit);
}

// Each of unit length, or zero.
Cues cues_in(const uint8_t* descriptor) {
  Cues cues;
  const uint8_t* bytes = descriptor + kEdgeBytes;
  for (int cue = 0; cue < kCues; bytes += kCueLengths[cue++])
    cues[cue] = unit_vector(bytes, kCueLengths[cue]);
  return cues;
}

float cue_score(const Cues& sketch, const uint8_t* descriptor) {
  const Cues photo = cues_in(descriptor);
  const CueWeights& weights =
      cv::countNonZero(photo[kEmbeddingCue]) > 0 ? kCueWeights : kFormat2Weights;
  double score = 0;
  for (int cue = 0; cue < kCues; ++cue) score += weights[cue] * sketch[cue].dot(photo[cue]);
  return static_cast<float>(score);
}

// A row whose product with another's is how much two photos resemble each other.
cv::Mat1f appearance_of(const uint8_t* descriptor) {
  cv::Mat1f all = unit_vector(descriptor, kEdgeBytes) * std::sqrt(kEdgePull);
  const Cues cues = cues_in(descriptor);
  for (int cue = 0; cue < kCues; ++cue)
    cv::hconcat(all, cues[cue] * std::sqrt(kCuePulls[cue]), all);
  return all;
}

cv::Mat1f mean_appearance(Shortlist photos) {
  cv::Mat1f sum(1, kBytes, 0.F);
  for (const uint8_t* photo : photos) sum += appearance_of(photo);
  return sum / static_cast<double>(photos.size());
}

Face with_landmarks(const cv::Mat3b& picture, const Face& face) {
  return face.landmarks.empty() ? face_at(picture, face.eyes) : face;
}

// A row for each cell, with zeros for neighbours beyond the head. The cell's own values come fifth.
cv::Mat1f neighbourhoods(const cv::Mat1f& cells) {
  cv::Mat1f result(kCells, kNeighbourhood, 0.F);
  const cv::Mat1f by_cell = cells.t();
  const cv::Rect grid(0, 0, kCellsAcross, kCellsDown);
  for (int cell = 0; cell < kCells; ++cell) {
    for (int i = 0; i < 9; ++i) {
      const cv::Point other(cell % kCellsAcross + i % 3 - 1, cell / kCellsAcross + i / 3 - 1);
      if (!grid.contains(other)) continue;
      std::copy_n(by_cell[other.y * kCellsAcross + other.x], kDirections,
                  &result(cell, i * kDirections));
    }
  }
  return result;
}

// One row. It fades towards the corners, which show background and clothes.
cv::Mat1f cell_weights() {
  const cv::Point2f middle(100, 140);  // in pixels of the frame, as are the next
  constexpr float kReachAcross = 90;
  constexpr float kReachDown = 117;
  cv::Mat1f weights(1, kCells);
  for (int cell = 0; cell < kCells; ++cell) {
    const cv::Point2f gap((cell_centre(cell).x - middle.x) / kReachAcross,
                          (cell_centre(cell).y - middle.y) / kReachDown);
    weights(cell) = std::exp(-gap.dot(gap) * gap.dot(gap) / 2);
  }
  return weights;
}

class BestMatcher : public Matcher {
 public:
  explicit BestMatcher(const Model& model)
      : shape_(model.matchers.arrays.contains("best/shape")
                   ? statistic(model, "best/shape", kLandmarks, 2)
                   : cv::Mat1f()),
        cutter_(shape_),
        photo_mean_(statistic(model, "best/photo-mean", kDirections, kCells)),
        sketch_mean_(statistic(model, "best/sketch-mean", kDirections, kCells)),
        whitening_(statistic(model, "best/whitening", kDirections, kNeighbourhood)) {}

  [[nodiscard]] int length() const override { return kBytes; }

  [[nodiscard]] std::string fingerprint() const override {
    return checksum_of_arrays({shape_, photo_mean_, whitening_});
  }

  [[nodiscard]] Descriptor describe(const cv::Mat3b& photo, const Face& face) const override {
    const Face marked = with_landmarks(photo, face);
    const Head head = cutter_.cut(photo, marked);
    return descriptor_of(features(edge_cells(edge_planes(head.grey)) - photo_mean_, head),
                         cues_of(photo, marked, /*drawn=*/false, /*with_dlib=*/false));
  }

  [[nodiscard]] Probe probe(const cv::Mat3b& sketch, const Face& face,
                            const Heeded& heeded) const override {
    const Face marked = with_landmarks(sketch, face);
    Head head = cutter_.cut(sketch, marked);
    head.inside = head.inside.mul(heeded.cells);
    const cv::Mat1f planes = edge_planes(head.grey);
    std::vector<cv::Mat1f> shifted(9);
    parallel_for(9, [&](int i) {
      const cv::Point2f shift = kShift * cv::Point2f(cv::Point(i % 3 - 1, i / 3 - 1));
      shifted[i] = features(edge_cells(planes, shift) - sketch_mean_, head);
    });
    // The cues cannot be told to overlook a part.
    const Cues cues =
        cues_of(sketch, heeded.whole_face ? marked : Face(), /*drawn=*/true, heeded.dlib);
    return {descriptor_of(shifted[4], cues), [shifted, cues](Shortlist shortlist) {
              std::vector<float> scores = elastic_scores(shifted, shortlist);
              for (size_t i = 0; i < scores.size(); ++i) scores[i] += cue_score(cues, shortlist[i]);
              return scores;
            }};
  }

  [[nodiscard]] Probe resemblance(Shortlist picked, Shortlist usual) const override {
    const cv::Mat1f towards = mean_appearance(picked);
    const cv::Mat1f pull = towards - kUsualShare * mean_appearance(usual);
    return {quantised(towards, kBytesPerUnit / 2), [pull](Shortlist shortlist) {
              std::vector<float> scores(shortlist.size());
              for (size_t i = 0; i < scores.size(); ++i)
                scores[i] = static_cast<float>(pull.dot(appearance_of(shortlist[i])));
              return scores;
            }};
  }

 private:
  // Of unit length, from how a head's cells differ from the mean.
  [[nodiscard]] cv::Mat1f features(const cv::Mat1f& difference, const Head& head) const {
    cv::Mat1f values = row_products(whitening_, neighbourhoods(difference));
    level_cells(values, values.mul(values), /*sigma=*/2, /*floor=*/0.3, /*power=*/0.5);
    values = values.mul(cv::repeat(weights_.mul(head.inside), kDirections, 1));
    cv::normalize(values, values);
    return values;
  }

  cv::Mat1f shape_;
  HeadCutter cutter_;
  cv::Mat1f photo_mean_;
  cv::Mat1f sketch_mean_;
  cv::Mat1f whitening_;
  cv::Mat1f weights_ = cell_weights();
};

// Empty if too few faces have landmarks for the mean to hide each of them.
cv::Mat1f common_shape(const std::vector<Face>& faces) {
  constexpr size_t kLeastFaces = 8;
  cv::Mat1f sum(kLandmarks, 2, 0.F);
  size_t count = 0;
  for (const Face& face : faces) {
    if (face.landmarks.empty()) continue;
    sum += shape_of(face);
    ++count;
  }
  if (count < std::min(faces.size(), kLeastFaces)) return {};
  return sum / static_cast<double>(count);
}

// The mean of a few heads is still a likeness, so it is blurred the more the fewer they are.
cv::Mat1f typical(const std::vector<cv::Mat1f>& heads) {
  constexpr double kHeadsForHalfTrust = 4;
  constexpr double kSigma = 1.2;
  cv::Mat1f mean(kDirections, kCells, 0.F);
  const auto count = static_cast<double>(heads.size());
  for (const cv::Mat1f& cells : heads) cv::scaleAdd(cells, 1 / count, mean, mean);
  const double trust = count / (count + kHeadsForHalfTrust);
  return trust * mean + (1 - trust) * blurred_cells(mean, kSigma);
}

// The rows for a cell's own values of the inverse square root of a neighbourhood's covariance.
cv::Mat1f whitening_filter(const cv::Mat1f& covariance) {
  constexpr double kRidge = 0.3;
  cv::Mat1f variances;
  cv::Mat1f axes;
  cv::eigen(covariance, variances, axes);
  cv::Mat1f gains;
  cv::pow(variances / (cv::mean(variances)[0] + 1e-9) + kRidge, -0.5, gains);
  const cv::Mat1f own = axes.colRange(4 * kDirections, 5 * kDirections).t();
  return own * cv::Mat::diag(gains) * axes;
}

}  // namespace

std::shared_ptr<const Matcher> make_best_matcher(const Model& model) {
  return std::make_shared<BestMatcher>(model);
}

void train_best_matcher(const Frame& frame, const FramedPictures& pairs, const Progress& progress,
                        Archive& statistics) {
  const std::string stage = _("Learning to match faces");
  const int count = static_cast<int>(pairs.photos.size());
  std::vector<Face> faces(count);
  parallel_for(count, progress.part(0, 0.35), stage,
               [&](int i) { faces[i] = face_at(pairs.photos[i], frame.eyes); });
  const cv::Mat1f shape = common_shape(faces);
  const HeadCutter cutter(shape);

  // Each pair, and then each pair mirrored.
  std::vector<cv::Mat1f> photos(2 * faces.size());
  std::vector<cv::Mat1f> sketches(photos.size());
  parallel_for(count, progress.part(0.35, 1), stage, [&](int i) {
    const auto add = [&](const cv::Mat3b& picture, const Face& face, std::vector<cv::Mat1f>& to) {
      cv::Mat1f grey = cutter.cut(picture, face).grey;
      to[i] = edge_cells(edge_planes(grey));
      cv::flip(grey, grey, 1);
      to[count + i] = edge_cells(edge_planes(grey));
    };
    add(pairs.photos[i], faces[i], photos);
    add(pairs.sketches[i], face_at(pairs.sketches[i], frame.eyes), sketches);
  });

  const cv::Mat1f photo_mean = typical(photos);
  const cv::Mat1f sketch_mean = typical(sketches);
  cv::Mat1f covariance(kNeighbourhood, kNeighbourhood, 0.F);
  for (size_t i = 0; i < photos.size(); ++i) {
    const cv::Mat1f gaps = neighbourhoods(photos[i] - photo_mean - sketches[i] + sketch_mean).t();
    covariance += row_products(gaps, gaps);
  }
  if (!shape.empty()) statistics.arrays["best/shape"] = shape;
  statistics.arrays["best/photo-mean"] = photo_mean;
  statistics.arrays["best/sketch-mean"] = sketch_mean;
  statistics.arrays["best/whitening"] = whitening_filter(covariance);
}

}  // namespace facesketch
