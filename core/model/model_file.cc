// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/model_file.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <string>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/model/bounded_array.h"
#include "core/model/model_settings.h"
#include "core/model/presets.h"
#include "core/numeric/small_network.h"

namespace facesketch {
namespace {

constexpr FileKind kModelFile{"FSKMODEL", 2};
constexpr std::string_view kMatcherPrefix = "matchers/";

void store(const Mapping& mapping, const std::string& prefix, const Preset& preset,
           Archive& archive) {
  archive.arrays[prefix + "features"] = mapping.features;
  archive.arrays[prefix + "residuals"] = mapping.residuals;
  archive.arrays[prefix + "centres"] = mapping.centres;
  if (preset.wash) archive.arrays[prefix + "wash"] = mapping.wash;
  if (!mapping.correction.empty()) archive.arrays[prefix + "correction"] = mapping.correction;
  for (const Dictionary& dictionary : mapping.dictionaries) {
    archive.arrays[prefix + "input-atoms"].push_back(dictionary.input);
    archive.arrays[prefix + "output-atoms"].push_back(dictionary.output);
  }
}

Mapping load_mapping(const Archive& archive, const std::string& prefix, Direction direction,
                     const Model& model) {
  const Preset preset = model.preset();
  const int channels = output_channels(direction);
  const cv::Size frame = model.frame.size;
  const Parameters& p = model.parameters;
  Mapping mapping = model.mapping(direction);
  mapping.features =
      archive.array(prefix + "features", CV_8UC(preset.feature_channels()), -1, frame.width);
  const int rows = mapping.features.rows;
  require_in_range(rows > 0 && rows % frame.height == 0, prefix + "features");
  mapping.residuals = archive.array(prefix + "residuals", CV_8UC(channels), rows, frame.width);

  if (preset.wash) mapping.wash = bounded_array(archive, prefix + "wash", kWashTerms, channels);
  if (direction == Direction::kToSketch && archive.arrays.contains(prefix + "correction")) {
    constexpr double kLargestWeight = 50;  // eight layers of larger ones could overflow
    mapping.correction = bounded_array(archive, prefix + "correction", 1,
                                       SmallNetwork::weight_count(), kLargestWeight);
  }

  const int side = preset.detail_side(p.patch);
  mapping.centres = bounded_array(archive, prefix + "centres", p.clusters, side * side);
  if (!preset.dictionaries) return mapping;
  const int atoms = p.clusters * p.atoms;
  const cv::Mat1f input = bounded_array(archive, prefix + "input-atoms", atoms, 4 * side * side);
  const cv::Mat1f output = bounded_array(archive, prefix + "output-atoms", atoms, side * side);
  for (int atom = 0; atom < atoms; ++atom) {
    const double length = cv::norm(input.row(atom));
    require_in_range(length == 0 || std::abs(length - 1) < 1e-3, prefix + "input-atoms");
  }
  for (int first = 0; first < atoms; first += p.atoms) {
    const cv::Range cluster(first, first + p.atoms);
    mapping.dictionaries.push_back({input.rowRange(cluster), output.rowRange(cluster)});
  }
  return mapping;
}

void load_specimen(const Archive& archive, Specimen& specimen) {
  constexpr int kShortestSide = 32;
  constexpr int kLongestSide = 8000;
  specimen.parts = archive.array("specimen/parts", CV_8UC4);
  for (const int side : {specimen.parts.rows, specimen.parts.cols}) {
    require_in_range(
        side >= kShortestSide && side <= kLongestSide && side % Specimen::kSideBlock == 0,
        "specimen/parts");
  }
  require_in_range(specimen.eye_distance > 0, "specimen-eye-distance");
  const cv::Size size = specimen.parts.size() * Specimen::kZoom;
  specimen.picture = archive.array("specimen/picture", CV_8UC3, size.height, size.width);
  specimen.paper = archive.array("specimen/paper", CV_8UC3, 1, 1).at<cv::Vec3b>(0);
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
  ArchiveFile contents = read_archive(file, kModelFile);
  Model model;
  try {
    if (contents.version == 1) name_settings_of_format_1(contents.archive);
    load_settings(contents.archive, model);
    const cv::Mat1f grain =
        bounded_array(contents.archive, "grain", 1, static_cast<int>(model.strokes.grain.size()));
    require_in_range(cv::checkRange(grain, true, nullptr, 0, 256), "grain");
    std::ranges::copy(grain.begin(), grain.end(), model.strokes.grain.begin());
    model.to_sketch = load_mapping(contents.archive, "to-sketch/", Direction::kToSketch, model);
    model.to_photo = load_mapping(contents.archive, "to-photo/", Direction::kToPhoto, model);
    if (!model.specimen.empty()) load_specimen(contents.archive, model.specimen);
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
  Archive archive;
  store_settings(model, archive);
  archive.arrays["grain"] = cv::Mat(model.strokes.grain).reshape(1, 1);
  store(model.to_sketch, "to-sketch/", model.preset(), archive);
  store(model.to_photo, "to-photo/", model.preset(), archive);
  if (!model.specimen.empty()) {
    archive.arrays["specimen/parts"] = model.specimen.parts;
    archive.arrays["specimen/picture"] = model.specimen.picture;
    archive.arrays["specimen/paper"] = cv::Mat3b(1, 1, model.specimen.paper);
  }
  const std::string prefix(kMatcherPrefix);
  for (const auto& [name, array] : model.matchers.arrays) archive.arrays[prefix + name] = array;
  for (const auto& [name, text] : model.matchers.texts) archive.texts[prefix + name] = text;
  write_archive(path, kModelFile, archive,
                {.replace = replace, .owner_only = model.holds_pictures()});
}

}  // namespace facesketch
