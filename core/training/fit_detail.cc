// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_detail.h"

#include <opencv2/core.hpp>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/estimate/cluster_search.h"
#include "core/estimate/detail.h"
#include "core/estimate/features.h"
#include "core/model/presets.h"
#include "core/numeric/dictionary_learning.h"
#include "core/training/prototypes.h"

namespace facesketch {
namespace {

constexpr int kSamples = 80000;
constexpr int kSampleArea = 64;  // of larger patches, fewer are taken
constexpr int kMostClustered = 12000;
constexpr int kClusteringRounds = 20;
constexpr int kMostPerCluster = 3000;
constexpr int kRounds = 8;

// Equation 7 divides each half of a signal by the root of its length, and the input is four times
// as long as the output.
constexpr float kOutputWeight = 2;

// A random patch in each row.
struct Samples {
  cv::Mat1f tones;         // of the input, less their mean
  cv::Mat1f signals;       // the input's derivatives, then the output less its mean
  std::vector<int> faces;  // the example that each was cut from
};

Samples sample_example(const Example& example, const Preset& preset, int side, int count,
                       int face) {
  const int area = side * side;
  const cv::Mat1f tone = tone_of(match_features(example.input, preset));
  const cv::Mat1f output = tone_of(example.output);
  const cv::Mat4f derivatives = derivatives_of(tone);
  cv::RNG random(face + 1);
  Samples samples{cv::Mat1f(count, area), cv::Mat1f(count, 5 * area), {}};
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    const int x = random.uniform(0, tone.cols - side + 1);
    const cv::Rect patch(x, random.uniform(0, tone.rows - side + 1), side, side);
    if (cv::countNonZero(example.valid(patch)) < area) continue;
    if (cv::countNonZero(example.input.mask(patch)) == 0) continue;
    const std::span<float> tones(samples.tones[kept], area);
    const std::span<float> signal(samples.signals[kept], samples.signals.cols);
    copy_patch(tone, patch.tl(), side, tones);
    remove_mean(tones);
    const float scale =
        copy_signal(derivatives, patch.tl(), side, signal.first(signal.size() - area));
    copy_patch(output, patch.tl(), side, signal.last(area));
    remove_mean(signal.last(area));
    for (float& value : signal.last(area)) value *= kOutputWeight / scale;
    ++kept;
  }
  samples.tones.resize(kept);
  samples.signals.resize(kept);
  samples.faces.assign(kept, face);
  return samples;
}

Samples sample_set(const ExampleSet& set, const Preset& preset, int side) {
  const int count = static_cast<int>(set.examples.size());
  const int each = std::min(kSamples * kSampleArea / std::max(kSampleArea, side * side) / count + 1,
                            static_cast<int>(set.examples[0].valid.total()) / 4);
  std::vector<Samples> parts(count);
  parallel_for(count,
               [&](int i) { parts[i] = sample_example(set.examples[i], preset, side, each, i); });
  Samples all{cv::Mat1f(0, side * side), cv::Mat1f(0, 5 * side * side), {}};
  for (const Samples& part : parts) {
    all.tones.push_back(part.tones);
    all.signals.push_back(part.signals);
    all.faces.insert(all.faces.end(), part.faces.begin(), part.faces.end());
  }
  return all;
}

cv::Mat1f rows_of(const cv::Mat1f& matrix, const std::vector<int>& rows) {
  cv::Mat1f result(static_cast<int>(rows.size()), matrix.cols);
  for (int i = 0; i < result.rows; ++i) matrix.row(rows[i]).copyTo(result.row(i));
  return result;
}

// Clears each row of `means` that is not an average of many faces. `weights` has a row for each of
// the `chosen` samples, which says how much it counts in each mean.
void keep_averages_only(cv::Mat1f& means, const cv::Mat1f& weights, const Samples& samples,
                        const std::vector<int>& chosen) {
  cv::Mat1f by_face =
      cv::Mat1f::zeros(samples.faces.empty() ? 1 : samples.faces.back() + 1, means.rows);
  for (int i = 0; i < weights.rows; ++i) by_face.row(samples.faces[chosen[i]]) += weights.row(i);
  for (int i = 0; i < means.rows; ++i) {
    if (!is_average_of_many(by_face.col(i))) means.row(i) = 0;
  }
}

cv::Mat1f cluster_centres(const Samples& samples, int clusters, bool shareable) {
  if (samples.tones.rows < clusters) return cv::Mat1f::zeros(clusters, samples.tones.cols);
  const std::vector<int> chosen = spread_over(samples.tones.rows, kMostClustered);
  cv::Mat1i labels;
  cv::Mat1f centres;
  cv::setRNGSeed(1);
  cv::kmeans(rows_of(samples.tones, chosen), clusters, labels,
             {cv::TermCriteria::COUNT, kClusteringRounds, 0}, 1, cv::KMEANS_PP_CENTERS, centres);
  if (shareable) {
    cv::Mat1f weights = cv::Mat1f::zeros(labels.rows, clusters);
    for (int i = 0; i < labels.rows; ++i) weights(i, labels(i)) = 1;
    keep_averages_only(centres, weights, samples, chosen);
  }
  return centres;
}

cv::Mat1f joint_atoms(const Samples& samples, const std::vector<int>& chosen,
                      const Model& settings) {
  const Parameters& parameters = settings.parameters;
  const cv::Mat1f signals = rows_of(samples.signals, chosen);
  cv::Mat1f atoms = learn_dictionary(signals, parameters.atoms, parameters.beta, kRounds);
  if (settings.shareable) {
    // An atom starts as one patch, and stays near it unless others use it too.
    cv::Mat1f codes = codes_of(signals, atoms, parameters.beta);
    for (float& code : codes) code *= code;
    keep_averages_only(atoms, codes, samples, chosen);
  }
  return atoms;
}

// Splits joint atoms, scaling each so that its input half has unit length.
Dictionary split_atoms(const cv::Mat1f& joint) {
  // An atom that is nearly all output describes marks that the input does not predict.
  constexpr float kLeastInput = 0.3F;
  const int area = joint.cols / 5;
  Dictionary dictionary{joint.colRange(0, 4 * area).clone(),
                        joint.colRange(4 * area, joint.cols).clone()};
  for (int atom = 0; atom < joint.rows; ++atom) {
    const double length = cv::norm(dictionary.input.row(atom));
    const double scale = length > kLeastInput ? 1 / length : 0;
    dictionary.input.row(atom) *= scale;
    dictionary.output.row(atom) *= scale / kOutputWeight;
  }
  return dictionary;
}

}  // namespace

void fit_detail(const ExampleSet& set, const Model& settings, Mapping& mapping,
                const Progress& progress) {
  const Parameters& parameters = settings.parameters;
  const int side = settings.preset().detail_side(parameters.patch);
  progress.report(0, _("Clustering patches"));
  const Samples samples = sample_set(set, settings.preset(), side);
  mapping.centres = cluster_centres(samples, parameters.clusters, settings.shareable);
  if (!settings.preset().dictionaries) return;

  const Clusters clusters(mapping.centres);
  std::vector<std::vector<int>> members(parameters.clusters);
  for (int i = 0; i < samples.tones.rows; ++i) {
    members[clusters.nearest(samples.tones.row(i).reshape(1, side), {})].push_back(i);
  }
  mapping.dictionaries.resize(parameters.clusters);
  parallel_for(parameters.clusters, progress, _("Learning dictionaries"), [&](int cluster) {
    std::vector<int> chosen =
        spread_over(static_cast<int>(members[cluster].size()), kMostPerCluster);
    for (int& i : chosen) i = members[cluster][i];
    mapping.dictionaries[cluster] = split_atoms(joint_atoms(samples, chosen, settings));
  });
}

}  // namespace facesketch
