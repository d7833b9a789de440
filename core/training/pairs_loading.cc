// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/pairs_loading.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/faces.h"
#include "core/image/each_picture.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

constexpr int kSmallestFrameSide = 32;
constexpr int kMostElongation = 2;
constexpr double kAspectTolerance = 0.02;

// One picture of a pair, or why it cannot be used.
struct Framed {
  cv::Mat3b picture;
  cv::Mat1b inside;
  std::string problem;
};

Framed frame_by_eyes(const cv::Mat3b& picture, const fs::path& file,
                     const std::optional<Eyes>& given) {
  const Frame frame;
  try {
    const Eyes eyes = given ? *given : largest_face(picture).eyes;
    const cv::Matx23d frame_from_picture = transform_between(eyes, frame.eyes);
    return {warp(picture, frame_from_picture, frame.size),
            coverage(picture.size(), frame_from_picture, frame.size),
            {}};
  } catch (const Error& error) {
    if (error.fault() != Fault::kNoFace) throw;
    return {{}, {}, format(_("No face was found in “%s”."), display_name(file).c_str())};
  }
}

// Reduced to the area of the standard frame, for which the methods' sizes were chosen.
Framed frame_as_cropped(const cv::Mat3b& picture, const fs::path& file) {
  const cv::Size size = at_most(picture.size(), Frame().size.area());
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  if (shorter < kSmallestFrameSide || longer > kMostElongation * shorter) {
    return {
        {},
        {},
        format(_("“%s” is too small or too narrow to show a face."), display_name(file).c_str())};
  }
  return {resized(picture, size), cv::Mat1b(size, 255), {}};
}

Framed load(const fs::path& file, const std::optional<Eyes>& eyes, bool aligned) {
  const cv::Mat3b picture = read_picture(file);
  return aligned ? frame_as_cropped(picture, file) : frame_by_eyes(picture, file, eyes);
}

cv::Size commonest_size(const std::vector<Framed>& pictures) {
  std::map<std::pair<int, int>, int> counts;
  for (const Framed& framed : pictures) {
    if (framed.problem.empty()) ++counts[{framed.picture.cols, framed.picture.rows}];
  }
  if (counts.empty()) return {};
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& c) { return c.second; });
  return {commonest->first.first, commonest->first.second};
}

// The same crop may have been saved at another resolution, but not in another shape.
void fit_to(cv::Size size, const fs::path& file, Framed& framed) {
  if (!framed.problem.empty() || framed.picture.size() == size) return;
  if (std::abs(framed.picture.size().aspectRatio() / size.aspectRatio() - 1) > kAspectTolerance) {
    framed.problem = format(_("“%s” is not cropped like the others: its proportions differ."),
                            display_name(file).c_str());
    return;
  }
  framed = {resized(framed.picture, size), cv::Mat1b(size, 255), {}};
}

// A crop so tight that no face is found in it is taken to be laid out as the standard frame is.
Eyes eyes_of_mean_photo(const std::vector<FramedPair>& pairs) {
  const cv::Size size = pairs.front().photo.size();
  cv::Mat3f sum(size, cv::Vec3f());
  for (const FramedPair& pair : pairs) cv::accumulate(pair.photo, sum);
  cv::Mat3b mean;
  sum.convertTo(mean, CV_8U, 1.0 / static_cast<double>(pairs.size()));
  try {
    return largest_face(mean).eyes;
  } catch (const Error& error) {
    if (error.fault() != Fault::kNoFace) throw;
    const Frame standard;
    return transformed({1.0 * size.width / standard.size.width, 0, 0, 0,
                        1.0 * size.height / standard.size.height, 0},
                       standard.eyes);
  }
}

}  // namespace

TrainingSet load_pairs(const std::vector<PairFiles>& files, bool aligned,
                       const Progress& progress) {
  if (files.empty()) {
    throw Error(Fault::kUnsuited,
                _("No pairs were found. Put photos in a folder “photos” and their sketches, under "
                  "the same names, in a folder “sketches” beside it, and name the folder that "
                  "holds both."));
  }
  if (files.size() > kMaxPairs) {
    throw Error(Fault::kLimit, format(_("There are too many pairs: %d, and the limit is %d."),
                                      static_cast<int>(files.size()), kMaxPairs));
  }
  // Each photo is followed by its sketch.
  std::vector<Framed> pictures(2 * files.size());
  std::vector<fs::path> paths;
  for (const PairFiles& pair : files) paths.insert(paths.end(), {pair.photo, pair.sketch});
  const auto load_one = [&](int i, const Progress& /*part*/) {
    const PairFiles& pair = files[i / 2];
    pictures[i] = load(paths[i], i % 2 == 0 ? pair.photo_eyes : pair.sketch_eyes, aligned);
  };
  for_each_picture(
      paths,
      {.stage = _("Reading the pairs"),
       .work = load_one,
       .failed = [&](int i, const Error& error) { pictures[i].problem = error.what(); }},
      progress);

  TrainingSet set;
  if (aligned) set.frame.size = commonest_size(pictures);
  for (size_t i = 0; i < pictures.size(); ++i) {
    fit_to(set.frame.size, paths[i], pictures[i]);
    if (!pictures[i].problem.empty()) set.left_out.push_back({paths[i], pictures[i].problem});
  }
  for (size_t i = 0; i < pictures.size(); i += 2) {
    const Framed& photo = pictures[i];
    const Framed& sketch = pictures[i + 1];
    if (photo.problem.empty() && sketch.problem.empty()) {
      set.pairs.push_back({photo.picture, sketch.picture, photo.inside & sketch.inside});
      set.sketch_files.push_back(paths[i + 1]);
    }
  }
  if (set.pairs.empty()) {
    throw Error(Fault::kUnsuited, format(_("None of the pairs can be used. %s"),
                                         set.left_out.front().reason.c_str()));
  }
  if (aligned) set.frame.eyes = eyes_of_mean_photo(set.pairs);
  return set;
}

}  // namespace facesketch
