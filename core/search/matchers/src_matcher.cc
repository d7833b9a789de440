// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/src_matcher.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/numeric/kernels.h"
#include "core/numeric/lasso.h"
#include "core/search/matchers/face_pixels.h"

namespace facesketch {
namespace {

constexpr float kLambda = 0.02F;
constexpr float kCodeTolerance = 1e-5F;

// Only this many of the nearest faces take part in the code, which bounds its cost.
constexpr size_t kMostAtoms = 300;

class SrcMatcher : public Matcher {
 public:
  explicit SrcMatcher(const Model& model) : synthesiser_(model, Direction::kToSketch) {}

  [[nodiscard]] int length() const override { return padded_to_lanes(face_pixel_count()); }

  [[nodiscard]] std::string fingerprint() const override {
    const Mapping& style = synthesiser_.mapping();
    return checksum_of_arrays({style.features, style.residuals, style.wash, style.centres});
  }

  [[nodiscard]] Descriptor describe(const cv::Mat3b& photo, const Face& face) const override {
    return quantised(standardised(pseudo_sketch_pixels(synthesiser_, photo, face.eyes)),
                     kBytesPerUnit);
  }

  [[nodiscard]] Probe probe(const cv::Mat3b& sketch, const Face& face,
                            const Heeded& /*heeded*/) const override {
    const Descriptor own = quantised(standardised(face_pixels(sketch, face.eyes)), kBytesPerUnit);
    return {own, [own](Shortlist shortlist) {
              cv::Mat1f gallery;
              for (const uint8_t* other : shortlist.first(std::min(shortlist.size(), kMostAtoms))) {
                gallery.push_back(unit_vector(other, own.cols));
              }
              std::vector<float> scores = sparse_scores(unit_vector(own[0], own.cols), gallery);
              scores.resize(shortlist.size());
              return scores;
            }};
  }

 private:
  Synthesiser synthesiser_;
};

}  // namespace

std::shared_ptr<const Matcher> make_src_matcher(const Model& model) {
  return std::make_shared<SrcMatcher>(model);
}

std::vector<float> sparse_scores(const cv::Mat1f& probe, const cv::Mat1f& gallery) {
  std::vector<float> code(gallery.rows);
  Lasso(gallery).solve({probe[0], probe.total()}, kLambda, kCodeTolerance, code);
  std::vector<float> scores(code.size());
  for (int i = 0; i < gallery.rows; ++i) {
    const double residual = cv::norm(probe - code[i] * gallery.row(i));
    if (code[i] > 0) scores[i] = static_cast<float>(std::max(1 - residual, 0.0));
  }
  return scores;
}

}  // namespace facesketch
