// SPDX-License-Identifier: GPL-3.0-or-later
// Comparing a sketch with photos: what the three matchers have in common.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/base/progress.h"
#include "core/face/faces.h"
#include "core/model/model.h"
#include "core/search/matchers/face_parts.h"
#include "core/search/search_options.h"

namespace facesketch {

// A face as one row of bytes. The nearer two descriptors are, the more alike the faces.
using Descriptor = cv::Mat1b;

// The byte of a descriptor that stands for zero.
inline constexpr int kDescriptorZero = 128;

// For the values of a face of unit length: five standard deviations fit in a byte.
inline constexpr double kBytesPerUnit = 1400;

// The descriptors of the gallery that are nearest to a probe's, the nearest first.
using Shortlist = std::span<const uint8_t* const>;

// A sketch, ready to be compared. Its descriptor picks a shortlist, which `score` looks at closely.
struct Probe {
  Descriptor descriptor;
  std::function<std::vector<float>(Shortlist)> score;  // higher is more alike
};

// Any threads may use a matcher at once. A face need not come with landmarks.
class Matcher {
 public:
  virtual ~Matcher() = default;

  // Bytes in a descriptor: a multiple of kLanes.
  [[nodiscard]] virtual int length() const = 0;
  // A checksum of the parts of the model that it uses. Only descriptors that were made under one
  // fingerprint can be compared.
  [[nodiscard]] virtual std::string fingerprint() const = 0;
  [[nodiscard]] virtual Descriptor describe(const cv::Mat3b& photo, const Face& face) const = 0;
  [[nodiscard]] virtual Probe probe(const cv::Mat3b& sketch, const Face& face,
                                    const Heeded& heeded) const = 0;
  // What a second look adds to each score: more for faces like those that were `picked` from among
  // the `usual` candidates. Throws Fault::kUsage if this matcher cannot tell.
  [[nodiscard]] virtual Probe resemblance(Shortlist picked, Shortlist usual) const;
};

// Throws an Error that names the model if it does not support this matcher or is damaged.
std::shared_ptr<const Matcher> make_matcher(const Model& model, MatcherKind kind);

// Names the code that finds and describes faces for this matcher. Descriptors by other code can
// still be searched, and are made anew when their index is brought up to date.
std::string descriptor_recipe(MatcherKind kind);

// The training pairs in the model's frame, in the order in which it was trained on them.
struct FramedPictures {
  std::vector<cv::Mat3b> photos;
  std::vector<cv::Mat3b> sketches;
};

// The contents of Model::matchers, for a model that is otherwise complete.
Archive train_matchers(const Model& model, const FramedPictures& pairs, const Progress& progress);

// For the matchers themselves.

// `values` times `scale` as bytes, padded with zeros to a multiple of kLanes.
Descriptor quantised(const cv::Mat1f& values, double scale);

// The values of a descriptor, scaled to length 1 unless they are all zero.
cv::Mat1f unit_vector(const uint8_t* descriptor, int length);

// A bounded_array of Model::matchers.
cv::Mat1f statistic(const Model& model, const std::string& name, int rows, int cols);

}  // namespace facesketch
