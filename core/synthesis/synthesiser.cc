// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/synthesiser.h"

#include <mutex>
#include <opencv2/core.hpp>
#include <optional>
#include <utility>

#include "core/model/presets.h"
#include "core/synthesis/cluster_search.h"
#include "core/synthesis/detail.h"
#include "core/synthesis/layers.h"
#include "core/synthesis/lle.h"
#include "core/synthesis/nearby_search.h"
#include "core/synthesis/wash.h"

namespace facesketch {
namespace {

// With more exemplars than this, their mirror images add time and memory but no quality.
constexpr int kMostMirrored = 200;

bool uses_mirrors(const Model& model, const Mapping& mapping) {
  return model.method == Method::kBest &&
         mapping.features.rows / model.frame.size.height <= kMostMirrored;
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

cv::Mat Synthesiser::residual(const Glimpse& face, const Tuning& changes, int leave_out) const {
  const Tuning tuning = retuned(model_.parameters, changes);
  const int side = model_.parameters.patch;
  const double ridge = preset(model_.method).ridge;
  const cv::Mat features = match_features(face, model_.method);
  const ClusterSearch* clustered =
      tuning.search == NeighbourSearch::kCluster ? &tools_->within_cluster(side) : nullptr;
  const cv::Mat guide =
      clustered != nullptr ? tone_of(features) : tools_->nearby.cell_means(features);
  if (model_.shareable) leave_out = -1;

  const PatchGrid grid{features.size(), side, side - tuning.overlap,
                       model_.method == Method::kBest};
  const int channels = mapping().residuals.channels();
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
  if (mapping().wash.empty()) mixed += cv::Scalar::all(kNeutral) - mapping().blank;
  return mixed * mapping().residual_gain;
}

cv::Mat1f Synthesiser::detail(const Glimpse& face, const Tuning& changes) const {
  const Tuning tuning = retuned(model_.parameters, changes);
  const int side = tools_->clusters.side();
  const int stride = std::min(side, model_.parameters.patch - tuning.overlap);
  const PatchGrid grid{face.tone.size(), side, stride, model_.method == Method::kBest};
  return tools_->coder.detail(tone_of(match_features(face, model_.method)), grid, tuning.lambda) *
         preset(model_.method).detail_gain;
}

cv::Mat1b synthesise_in_frame(const Synthesiser& synthesiser, const cv::Mat3b& picture,
                              const ConvertOptions& options, int leave_out) {
  const Model& model = synthesiser.model();
  const Layout layout = aligned_layout(picture.size(), model.frame);
  const Glimpse face =
      in_frame(subject_of(picture, layout, model.method, synthesiser.direction()), layout, 0);
  cv::Mat1f sum;
  cv::extractChannel(
      wash_of(synthesiser.mapping(), face) + synthesiser.residual(face, options.tuning, leave_out),
      sum, 0);
  if (options.detail > 0) sum += options.detail * synthesiser.detail(face, options.tuning);
  return sum;
}

}  // namespace facesketch
