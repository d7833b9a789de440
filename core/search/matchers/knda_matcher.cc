// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/knda_matcher.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/core/eigen.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/kernels.h"
#include "core/numeric/product.h"
#include "core/search/matchers/face_pixels.h"

namespace facesketch {
namespace {

// More people than this cost much time and add little, so an even sample of them is taken.
constexpr int kMostPeople = 400;
constexpr double kKernelGain = 0.1;  // the paper's a, for faces of unit length
constexpr double kRidge = 0.02;      // its mu, as a share of the mean within-person variance

// The cubic polynomial kernel, less the 1 that all its values share.
cv::Mat1f kernel(const cv::Mat1f& faces, const cv::Mat1f& samples) {
  cv::Mat1f values;
  cv::pow(row_products(faces, samples) * kKernelGain + 1, 3, values);
  return values - 1;
}

// Equation 6, as a direction in each row. `gram` has the n sketches and then their pseudo-sketches.
// All n - 1 directions are kept, so any basis of them in which the within-person scatter is the
// identity gives the same distances as the eigenvectors do.
cv::Mat1f discriminants(const cv::Mat1f& gram) {
  const int n = gram.rows / 2;
  Eigen::MatrixXd k;
  cv::cv2eigen(cv::Mat(gram), k);
  const auto with_ridge = [](Eigen::MatrixXd matrix, double share) {
    matrix.diagonal().array() += share * matrix.diagonal().mean() + 1e-12;
    return Eigen::LLT<Eigen::MatrixXd>(matrix);
  };
  const Eigen::MatrixXd gaps = k.leftCols(n) - k.rightCols(n);
  const Eigen::MatrixXd people = k.leftCols(n) + k.rightCols(n);
  const Eigen::MatrixXd between = (people.colwise() - people.rowwise().mean()).leftCols(n - 1);
  const Eigen::MatrixXd span = with_ridge(gaps * gaps.transpose(), kRidge).solve(between);
  Eigen::MatrixXd directions = span.transpose();
  with_ridge(directions * between, 1e-9).matrixL().solveInPlace(directions);
  cv::Mat1d result;
  cv::eigen2cv(directions, result);
  return result;
}

class KndaMatcher : public Matcher {
 public:
  explicit KndaMatcher(const Model& model)
      : synthesiser_(model, Direction::kToSketch),
        pixels_(sample_pixels(model)),
        samples_(standardised(pixels_)),
        centre_(statistic(model, "knda/centre", 1, samples_.rows)),
        directions_(statistic(model, "knda/directions", samples_.rows / 2 - 1, samples_.rows)) {}

  [[nodiscard]] int length() const override { return padded_to_lanes(directions_.rows); }

  // The training faces include their pseudo-sketches, and so stand for the style as well.
  [[nodiscard]] std::string fingerprint() const override {
    return checksum_of_arrays({pixels_, centre_, directions_});
  }

  [[nodiscard]] Descriptor describe(const cv::Mat3b& photo, const Face& face) const override {
    return project(pseudo_sketch_pixels(synthesiser_, photo, face.eyes));
  }

  // The score is minus the distance in the subspace.
  [[nodiscard]] Probe probe(const cv::Mat3b& sketch, const Face& face,
                            const Heeded& /*heeded*/) const override {
    const Descriptor own = project(face_pixels(sketch, face.eyes));
    return {own, [own](Shortlist shortlist) {
              std::vector<float> scores;
              for (const uint8_t* other : shortlist) {
                const Descriptor theirs(1, own.cols, const_cast<uint8_t*>(other));
                scores.push_back(static_cast<float>(-cv::norm(own, theirs) / kDescriptorZero));
              }
              return scores;
            }};
  }

 private:
  static cv::Mat sample_pixels(const Model& model) {
    const int people = std::min(model.pairs, kMostPeople);
    return model.matchers.array("knda/samples", CV_8U, 2 * people, face_pixel_count());
  }

  [[nodiscard]] Descriptor project(const cv::Mat1b& pixels) const {
    const cv::Mat1f values = kernel(standardised(pixels), samples_) - centre_;
    return quantised(row_products(values, directions_), 1);
  }

  Synthesiser synthesiser_;
  cv::Mat1b pixels_;
  cv::Mat1f samples_;
  cv::Mat1f centre_;
  cv::Mat1f directions_;
};

bool supports_knda(const Model& model) { return !model.shareable && model.pairs >= 2; }

}  // namespace

std::shared_ptr<const Matcher> make_knda_matcher(const Model& model) {
  if (!supports_knda(model)) {
    throw Error(Fault::kUnsuited,
                _("It needs a model that was trained on two or more pairs, without --shareable."));
  }
  return std::make_shared<KndaMatcher>(model);
}

void train_knda_matcher(const Model& model, const FramedPictures& pairs, const Progress& progress,
                        Archive& statistics) {
  if (!supports_knda(model)) return;
  const int people = std::min(model.pairs, kMostPeople);
  const Synthesiser synthesiser(model, Direction::kToSketch);
  const Eyes& eyes = model.frame.eyes;
  cv::Mat1b pixels(2 * people, face_pixel_count());
  parallel_for(people, progress, _("Learning to match faces"), [&](int person) {
    const int pair = person * model.pairs / people;
    face_pixels(pairs.sketches[pair], eyes).copyTo(pixels.row(person));
    pseudo_sketch_pixels(synthesiser, pairs.photos[pair], eyes, pair)
        .copyTo(pixels.row(people + person));
  });

  const cv::Mat1f samples = standardised(pixels);
  const cv::Mat1f gram = kernel(samples, samples);
  cv::Mat1f centre;
  cv::reduce(gram, centre, 0, cv::REDUCE_AVG);
  const cv::Mat1f directions = discriminants(gram);
  // Scaled so that the training faces just fit in a byte.
  const cv::Mat1f projected = row_products(gram - cv::repeat(centre, gram.rows, 1), directions);
  const double scale = (kDescriptorZero - 1) / (cv::norm(projected, cv::NORM_INF) + 1e-3);
  statistics.arrays["knda/samples"] = pixels;
  statistics.arrays["knda/centre"] = centre;
  statistics.arrays["knda/directions"] = directions * scale;
}

}  // namespace facesketch
