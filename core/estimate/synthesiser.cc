// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/synthesiser.h"

#include <mutex>
#include <opencv2/core.hpp>
#include <optional>
#include <utility>

#include "core/estimate/cluster_search.h"
#include "core/estimate/detail.h"
#include "core/estimate/lle.h"
#include "core/estimate/nearby_search.h"
#include "core/estimate/wash.h"
#include "core/image/layers.h"
#include "core/model/presets.h"

namespace facesketch {
namespace {

// With more exemplars than this, their mirror images add time and memory but no quality.
constexpr int kMostMirrored = 200;

bool uses_mirrors(const Model& model, const Mapping& mapping) {
  return model.preset().mirrors && mapping.features.rows / model.frame.size.height <= kMostMirrored;
}

}  // namespace

struct Synthesiser::Tools {
  Tools(const Model& model, const Mapping& mapping)
      : exemplars(exemplars_of(mapping, model.frame.size, uses_mirrors(model, mapping))),
        nearby(exemplars, model.parameters.patch),
        clusters(mapping.centres),
        coder(clusters, mapping.dictionaries) {}

  // Sorting every patch into its cluster takes long, so it waits until someone searches that way.
  const ClusterSearch& within_cluster(int patch) {
    std::call_once(sorted, [&] { cluster_search.emplace(exemplars, clusters, patch); });
    return *cluster_search;  // NOLINT(bugprone-unchecked-optional-access)
  }

  std::vector<Exemplar> exemplars;
  NearbySearch nearby;
  Clusters clusters;
  DetailCoder coder;
  std::once_flag sorted;
  std::optional<ClusterSearch> cluster_search;
};

Synthesiser::Synthesiser(Model model, Direction direction)
    : model_(std::move(model)),
      direction_(direction),
      tools_(std::make_unique<Tools>(model_, mapping())) {}

Synthesiser::~Synthesiser() = default;

cv::Mat Synthesiser::wash(const MaskedTone& input) const {
  if (model_.preset().wash) return wash_of(mapping().wash, input);
  return {input.tone.size(), CV_32FC(output_channels(direction_)), mapping().blank};
}

cv::Mat Synthesiser::residual(const MaskedTone& face, const Tuning& changes, int leave_out) const {
  const Tuning tuning = retuned(model_.parameters, changes);
  const int side = model_.parameters.patch;
  const double ridge = model_.preset().ridge;
  const cv::Mat features = match_features(face, model_.preset());
  const ClusterSearch* clustered =
      tuning.search == NeighbourSearch::kCluster ? &tools_->within_cluster(side) : nullptr;
  const cv::Mat guide =
      clustered != nullptr ? tone_of(features) : tools_->nearby.cell_means(features);
  if (model_.shareable) leave_out = -1;

  const PatchGrid grid{features.size(), side, side - tuning.overlap, model_.preset().tapered};
  const int channels = output_channels(direction_);
  cv::Mat mixed = fuse_patches(grid, channels, [&](cv::Point corner, std::span<float> patch) {
    if (cv::countNonZero(face.mask({corner, cv::Size(side, side)})) == 0) return;
    const PatchQuery query(features, corner, side);
    const std::vector<Neighbour> neighbours =
        clustered != nullptr ? clustered->find(query, guide, tuning.neighbours, leave_out)
                             : tools_->nearby.find(query, guide, tuning.neighbours, leave_out);
    if (neighbours.empty()) return;
    add_mixture(tools_->exemplars, neighbours,
                lle_weights(query, tools_->exemplars, neighbours, ridge), side, patch);
  });
  // With no wash, the exemplars hold the outputs themselves.
  if (!model_.preset().wash) mixed += cv::Scalar::all(kNeutral) - mapping().blank;
  return mixed * mapping().residual_gain;
}

cv::Mat1f Synthesiser::detail(const MaskedTone& face, const Tuning& changes) const {
  const Tuning tuning = retuned(model_.parameters, changes);
  const int side = tools_->clusters.side();
  const int stride = std::min(side, model_.parameters.patch - tuning.overlap);
  const PatchGrid grid{face.tone.size(), side, stride, model_.preset().tapered};
  return tools_->coder.detail(tone_of(match_features(face, model_.preset())), grid, tuning.lambda) *
         model_.preset().detail_gain;
}

cv::Mat1b synthesise_in_frame(const Synthesiser& synthesiser, const cv::Mat3b& picture,
                              int leave_out) {
  const Model& model = synthesiser.model();
  const MaskedTone face =
      analyse_in_frame(picture, model.frame, scene_kind(model.preset(), synthesiser.direction()));
  cv::Mat1f sum;
  cv::extractChannel(synthesiser.wash(face) + synthesiser.residual(face, {}, leave_out), sum, 0);
  sum += synthesiser.detail(face, {});
  return sum;
}

}  // namespace facesketch
