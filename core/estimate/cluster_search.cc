// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/cluster_search.h"

#include <opencv2/core.hpp>

#include "core/image/filters.h"
#include "core/numeric/patches.h"

namespace facesketch {
namespace {

// Larger clusters are thinned evenly, which bounds the time of a search.
constexpr size_t kMostMembers = 8192;

}  // namespace

cv::Mat1f tone_of(const cv::Mat& features) { return channel_of(features, 0); }

ClusterSearch::ClusterSearch(std::span<const Exemplar> exemplars, const Clusters& clusters,
                             int side)
    : exemplars_(exemplars),
      clusters_(clusters),
      inset_(cv::Point(1, 1) * ((side - clusters.side()) / 2)),
      members_(clusters.count()) {
  for (int i = 0; i < std::ssize(exemplars); ++i) {
    const cv::Mat1f tone = tone_of(exemplars[i].features);
    for (const int y : patch_starts(tone.rows, side, kSpacing)) {
      for (const int x : patch_starts(tone.cols, side, kSpacing)) {
        members_[clusters.nearest(tone, cv::Point(x, y) + inset_)].push_back({i, {x, y}, 0});
      }
    }
  }
  for (std::vector<Neighbour>& members : members_) {
    if (members.size() <= kMostMembers) continue;
    for (size_t i = 0; i < kMostMembers; ++i) {
      members[i] = members[i * members.size() / kMostMembers];
    }
    members.resize(kMostMembers);
  }
}

std::vector<Neighbour> ClusterSearch::find(const PatchQuery& query, const cv::Mat1f& tone,
                                           int count, int leave_out) const {
  std::vector<Neighbour> matches;
  const auto compare_with = [&](const std::vector<Neighbour>& members) {
    for (const Neighbour& member : members) {
      const Exemplar& exemplar = exemplars_[member.exemplar];
      if (exemplar.pair == leave_out) continue;
      matches.push_back({member.exemplar, member.corner, query.distance(exemplar, member.corner)});
    }
  };
  compare_with(members_[clusters_.nearest(tone, query.corner() + inset_)]);
  // A model of very few pairs can have a cluster with no member.
  if (matches.empty()) {
    for (const std::vector<Neighbour>& members : members_) compare_with(members);
  }
  keep_nearest(matches, count);
  return matches;
}

}  // namespace facesketch
