// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/lle.h"

#include <numeric>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/hal.hpp>

#include "core/image/layers.h"

namespace facesketch {

std::vector<double> lle_weights(const PatchQuery& query, std::span<const Exemplar> exemplars,
                                std::span<const Neighbour> neighbours, double ridge) {
  const size_t count = neighbours.size();
  std::vector<const uint8_t*> patches;
  patches.reserve(count);
  for (const Neighbour& n : neighbours) {
    patches.push_back(exemplars[n.exemplar].features.ptr(n.corner.y, n.corner.x));
  }
  cv::AutoBuffer<int16_t, 16384> room(count * query.patch().scratch_size() + 32);
  int16_t* scratch = cv::alignPtr(room.data(), 64);
  std::vector<double> gram(count * count);
  difference_gram(query.patch(), patches, exemplars[0].features.step, scratch, gram.data());

  double trace = 0;
  for (size_t i = 0; i < count; ++i) trace += gram[i * count + i];
  // The constant keeps the matrix positive definite when every neighbour equals the query.
  const double addition = ridge * trace / static_cast<double>(count) + 1e-3;
  for (size_t i = 0; i < count; ++i) gram[i * count + i] += addition;

  std::vector<double> weights(count, 1);
  cv::hal::Cholesky64f(gram.data(), count * sizeof(double), static_cast<int>(count), weights.data(),
                       sizeof(double), 1);
  const double sum = std::reduce(weights.begin(), weights.end());
  for (double& weight : weights) weight /= sum;
  return weights;
}

void add_mixture(std::span<const Exemplar> exemplars, std::span<const Neighbour> neighbours,
                 std::span<const double> weights, int side, std::span<float> patch) {
  const size_t length = patch.size() / side;
  std::vector<const uint8_t*> patches;
  patches.reserve(neighbours.size());
  for (const Neighbour& n : neighbours)
    patches.push_back(exemplars[n.exemplar].residuals.ptr(n.corner.y, n.corner.x));
  const std::vector<float> shares(weights.begin(), weights.end());
  const float neutral = kNeutral * std::reduce(shares.begin(), shares.end());
  for (float& value : patch) value -= neutral;
  for (int y = 0; y < side; ++y) {
    add_weighted_bytes(patches, y * exemplars[0].residuals.step, shares.data(),
                       patch.subspan(y * length, length));
  }
}

}  // namespace facesketch
