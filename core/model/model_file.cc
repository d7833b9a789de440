// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/model_file.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/model/presets.h"

namespace facesketch {
namespace {

constexpr FileKind kModelFile{"FSKMODEL", 1};
constexpr std::string_view kMatcherPrefix = "matchers/";

// The 32-bit integers in the array "settings", and the floats in "numbers".
enum Setting {
  kMethod,
  kPairs,
  kShareable,
  kWidth,
  kHeight,
  kPatch,
  kOverlap,
  kNeighbours,
  kSearch,
  kClusters,
  kAtoms,
  kSettings
};
enum Number {
  kLeftX,
  kLeftY,
  kRightX,
  kRightY,
  kBeta,
  kLambda,
  kLineWeight,
  kLineDarkness,
  kHatchAngle,
  kNumbers
};

template <typename T>
cv::Mat row_of(const std::vector<T>& values) {
  return cv::Mat(values, true).reshape(1, 1);
}

void store(const Mapping& mapping, const std::string& prefix, Archive& archive) {
  archive.arrays[prefix + "features"] = mapping.features;
  archive.arrays[prefix + "residuals"] = mapping.residuals;
  archive.arrays[prefix + "centres"] = mapping.centres;
  const cv::Vec4f blank = mapping.blank;
  archive.arrays[prefix + "levels"] =
      row_of<float>({blank[0], blank[1], blank[2], mapping.residual_gain});
  if (!mapping.wash.empty()) archive.arrays[prefix + "wash"] = mapping.wash;
  for (const Dictionary& dictionary : mapping.dictionaries) {
    archive.arrays[prefix + "input-atoms"].push_back(dictionary.input);
    archive.arrays[prefix + "output-atoms"].push_back(dictionary.output);
  }
}

void require(bool holds, const std::string& what) {
  if (!holds) throw Error(Fault::kDamaged, format(_("“%s” is out of range."), what.c_str()));
}

template <typename T>
T within(T value, double least, double most, const std::string& what) {
  require(value >= least && value <= most, what);
  return value;
}

// A float array whose values are small enough that no sum of their products overflows.
cv::Mat1f bounded(const Archive& archive, const std::string& name, int rows, int cols) {
  const cv::Mat& array = archive.array(name, CV_32F, rows, cols);
  require(cv::norm(array, cv::NORM_INF) <= 1e4, name);
  return array;
}

void load_settings(const Archive& archive, Model& model) {
  const cv::Mat1i settings = archive.array("settings", CV_32S, 1, kSettings);
  const cv::Mat1f numbers = archive.array("numbers", CV_32F, 1, kNumbers);
  model.method = static_cast<Method>(within(settings(kMethod), 0, 2, "method"));
  model.pairs = within(settings(kPairs), 1, 100000, "pairs");
  model.shareable = within(settings(kShareable), 0, 1, "shareable") == 1;

  const int width = within(settings(kWidth), 4, 1024, "frame width");
  const int height = within(settings(kHeight), 4, 1024, "frame height");
  const auto eye = [&](Number x, Number y) {
    return cv::Point2f(within(numbers(x), 0, width, "eyes"), within(numbers(y), 0, height, "eyes"));
  };
  model.frame = {{width, height}, {eye(kLeftX, kLeftY), eye(kRightX, kRightY)}};
  require(eye_distance(model.frame.eyes) >= 1, "eyes");

  Parameters& p = model.parameters;
  p.patch = within(settings(kPatch), 4, std::min({32, width, height}), "patch");
  p.clusters = within(settings(kClusters), 1, 64, "clusters");
  p.atoms = within(settings(kAtoms), 1, 1024, "atoms");
  p.beta = within(numbers(kBeta), 0, 1, "beta");
  p.tuning = {within(settings(kOverlap), 0, p.patch - 1, "overlap"),
              within(settings(kNeighbours), 1, 50, "neighbours"),
              static_cast<NeighbourSearch>(within(settings(kSearch), 1, 2, "search")),
              within(numbers(kLambda), 0, 2, "lambda")};

  StrokeStyle& style = model.strokes;
  style.line_weight = within(numbers(kLineWeight), 0, 1, "line weight");
  style.line_darkness = within(numbers(kLineDarkness), 0, 2, "line darkness");
  style.hatch_angle = within(numbers(kHatchAngle), -4, 4, "hatch angle");
  const cv::Mat1f grain = archive.array("grain", CV_32F, 1, static_cast<int>(style.grain.size()));
  std::ranges::transform(grain.begin(), grain.end(), style.grain.begin(),
                         [](float level) { return within(level, 0, 255, "grain"); });
}

Mapping load_mapping(const Archive& archive, const std::string& prefix, int channels,
                     const Model& model) {
  const bool best = model.method == Method::kBest;
  const cv::Size frame = model.frame.size;
  const Parameters& p = model.parameters;
  Mapping mapping;
  mapping.features = archive.array(prefix + "features", CV_8UC(best ? 2 : 1), -1, frame.width);
  const int rows = mapping.features.rows;
  require(rows > 0 && rows % frame.height == 0, prefix + "features");
  mapping.residuals = archive.array(prefix + "residuals", CV_8UC(channels), rows, frame.width);

  const cv::Mat1f levels = bounded(archive, prefix + "levels", 1, 4);
  mapping.blank = {levels(0), levels(1), levels(2)};
  mapping.residual_gain = levels(3);
  if (best) mapping.wash = bounded(archive, prefix + "wash", kWashTerms, channels);

  const int side = detail_side(model.method, p.patch);
  mapping.centres = bounded(archive, prefix + "centres", p.clusters, side * side);
  if (!preset(model.method).dictionaries) return mapping;
  const int atoms = p.clusters * p.atoms;
  const cv::Mat1f input = bounded(archive, prefix + "input-atoms", atoms, 4 * side * side);
  const cv::Mat1f output = bounded(archive, prefix + "output-atoms", atoms, side * side);
  for (int atom = 0; atom < atoms; ++atom) {
    const double length = cv::norm(input.row(atom));
    require(length == 0 || std::abs(length - 1) < 1e-3, prefix + "input-atoms");
  }
  for (int first = 0; first < atoms; first += p.atoms) {
    const cv::Range cluster(first, first + p.atoms);
    mapping.dictionaries.push_back({input.rowRange(cluster), output.rowRange(cluster)});
  }
  return mapping;
}

// Moves the matchers' entries of a file into the model's own archive.
template <typename Entries>
void load_matchers(const Entries& all, Entries& matchers) {
  for (const auto& [name, value] : all) {
    if (name.starts_with(kMatcherPrefix)) matchers[name.substr(kMatcherPrefix.size())] = value;
  }
}

}  // namespace

Model read_model(const std::filesystem::path& path) {
  const std::filesystem::path file = path.empty() ? data_file("starter.fsm") : path;
  const ArchiveFile contents = read_archive(file, kModelFile);
  Model model;
  try {
    load_settings(contents.archive, model);
    model.to_sketch = load_mapping(contents.archive, "to-sketch/", 1, model);
    model.to_photo = load_mapping(contents.archive, "to-photo/", 3, model);
  } catch (const Error& error) {
    throw Error(error.fault(), format(_("The model “%s” is damaged: %s"),
                                      display_name(file).c_str(), error.what()));
  }
  load_matchers(contents.archive.arrays, model.matchers.arrays);
  load_matchers(contents.archive.texts, model.matchers.texts);
  model.name = file.stem().string();
  model.checksum = contents.checksum;
  return model;
}

void write_model(const std::filesystem::path& path, const Model& model, bool replace) {
  const Parameters& p = model.parameters;
  const Eyes& eyes = model.frame.eyes;
  const StrokeStyle& style = model.strokes;
  Archive archive;
  archive.arrays["settings"] =
      row_of<int>({static_cast<int>(model.method), model.pairs, model.shareable ? 1 : 0,
                   model.frame.size.width, model.frame.size.height, p.patch, p.tuning.overlap,
                   p.tuning.neighbours, static_cast<int>(p.tuning.search), p.clusters, p.atoms});
  archive.arrays["numbers"] =
      row_of<float>({eyes.left.x, eyes.left.y, eyes.right.x, eyes.right.y,
                     static_cast<float>(p.beta), static_cast<float>(p.tuning.lambda),
                     style.line_weight, style.line_darkness, style.hatch_angle});
  archive.arrays["grain"] = row_of<float>({style.grain.begin(), style.grain.end()});
  store(model.to_sketch, "to-sketch/", archive);
  store(model.to_photo, "to-photo/", archive);
  const std::string prefix(kMatcherPrefix);
  for (const auto& [name, array] : model.matchers.arrays) archive.arrays[prefix + name] = array;
  for (const auto& [name, text] : model.matchers.texts) archive.texts[prefix + name] = text;
  write_archive(path, kModelFile, archive, {.replace = replace, .owner_only = !model.shareable});
}

}  // namespace facesketch
