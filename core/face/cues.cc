// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/cues.h"

#include "core/face/head.h"
#include "core/numeric/product.h"

namespace facesketch {
namespace {

// What is left after the best affine fit, so that neither pose nor a stretched scan counts much.
cv::Mat1f proportions_of(const Face& face, const std::vector<cv::Point2f>& usual_shape) {
  const cv::Mat1f usual = cv::Mat(usual_shape).reshape(1, kLandmarks);
  const cv::Mat1f own = with_ones(shape_of(face));
  cv::Mat1f fit;
  cv::solve(own, usual, fit, cv::DECOMP_QR);
  return cv::Mat1f(row_products(own, fit.t()) - usual).reshape(1, 1);
}

}  // namespace

cv::Mat1f measure_cue(Cue cue, const cv::Mat3b& picture, const Face& face, bool drawn,
                      const std::vector<cv::Point2f>& usual_shape) {
  if (cue == kProportionsCue) return proportions_of(face, usual_shape);
  const auto embed = cue == kDlibCue ? dlib_embedding_of : embedding_of;
  cv::Mat1f embedding = embed(picture, face, /*mirrored=*/false);
  if (drawn) embedding = (embedding + embed(picture, face, /*mirrored=*/true)) / 2;
  return embedding;
}

cv::Mat1f CueWhitening::operator()(const cv::Mat1f& measured, bool drawn) const {
  cv::Mat1f values = row_products(measured - (drawn ? sketch_mean : photo_mean), axes);
  cv::normalize(values, values);
  return values;
}

}  // namespace facesketch
