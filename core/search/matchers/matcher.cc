// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/matcher.h"

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/bounded_array.h"
#include "core/numeric/kernels.h"
#include "core/search/matchers/best_matcher.h"
#include "core/search/matchers/knda_matcher.h"
#include "core/search/matchers/src_matcher.h"

namespace facesketch {

Probe Matcher::resemblance(Shortlist /*picked*/, Shortlist /*usual*/) const {
  throw Error(Fault::kUsage, _("The option “more-like” needs the matcher “best”."));
}

std::shared_ptr<const Matcher> make_matcher(const Model& model, MatcherKind kind) {
  try {
    if (kind == MatcherKind::kKnda) return make_knda_matcher(model);
    if (kind == MatcherKind::kSrc) return make_src_matcher(model);
    return make_best_matcher(model);
  } catch (const Error& error) {
    throw Error(error.fault(),
                format(_("The model “%s” cannot be used with the matcher “%s”. %s"),
                       printable(model.name).c_str(), matcher_name(kind).c_str(), error.what()));
  }
}

std::string descriptor_recipe(MatcherKind kind) {
  // For each kind. Raise one whenever its describe() would give other bytes.
  constexpr std::array kRevisions = {4, 3, 3};
  return format("faces %d, %s %d", kFaceFinderRevision, matcher_name(kind).c_str(),
                kRevisions.at(static_cast<size_t>(kind)));
}

Archive train_matchers(const Model& model, const FramedPictures& pairs, const Progress& progress) {
  Archive statistics;
  train_best_matcher(model.frame, pairs, progress.part(0, 0.3), statistics);
  train_knda_matcher(model, pairs, progress.part(0.3, 1), statistics);
  return statistics;
}

Descriptor quantised(const cv::Mat1f& values, double scale) {
  const int count = static_cast<int>(values.total());
  Descriptor descriptor(1, padded_to_lanes(count), uint8_t{kDescriptorZero});
  values.reshape(1, 1).convertTo(descriptor.colRange(0, count), CV_8U, scale, kDescriptorZero);
  return descriptor;
}

cv::Mat1f unit_vector(const uint8_t* descriptor, int length) {
  cv::Mat1f values;
  cv::Mat(1, length, CV_8U, const_cast<uint8_t*>(descriptor))
      .convertTo(values, CV_32F, 1, -kDescriptorZero);
  cv::normalize(values, values);
  return values;
}

cv::Mat1f statistic(const Model& model, const std::string& name, int rows, int cols) {
  constexpr double kLargest = 1e9;
  return bounded_array(model.matchers, name, rows, cols, kLargest);
}

}  // namespace facesketch
