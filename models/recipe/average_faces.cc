// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the average faces from generated portraits.
//
//     average-faces PHOTOS GROUPS OUTPUT

#include <cstdio>
#include <fstream>
#include <opencv2/imgproc.hpp>
#include <span>

#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/face/embedding.h"
#include "core/face/mesh_warp.h"
#include "core/model/averages.h"
#include "core/model/model_file.h"
#include "core/subject/skin.h"
#include "core/training/prototypes.h"

namespace facesketch {
namespace {

struct Sitter {
  cv::Mat3b photo;  // in the averages' frame, as are the landmarks
  std::vector<cv::Point2f> landmarks;
  cv::Mat1f photo_embedding;
  cv::Mat1f sketch_embedding;  // of every other sitter
};

Sitter sitter_of(const std::filesystem::path& file, int number, const Synthesiser& starter) {
  const cv::Mat3b photo = read_picture(file);
  const Face face = largest_face(photo);
  const cv::Matx23d frame_from_photo = transform_between(face.eyes, kAverageEyes);
  Sitter sitter{warp(photo, frame_from_photo, kAverageSize),
                transformed(frame_from_photo, std::vector{face})[0].landmarks,
                embedding_of(photo, face),
                {}};
  if (number % 2 == 1) return sitter;
  // Witnesses' sketches are light, so these are too.
  ConvertOptions options;
  options.sketch.darkness = 0.7;
  options.sketch.hatching = number % 4 == 0 ? 0.4 : 0.9;
  cv::Mat3b sketch;
  cv::cvtColor(convert({photo}, starter, options).picture(), sketch, cv::COLOR_GRAY2RGB);
  sitter.sketch_embedding = embedding_of(sketch, face);
  return sitter;
}

cv::Mat3b average_of(std::span<const Sitter> sitters, const std::vector<cv::Point2f>& shape) {
  if (sitters.size() < kLeastFacesAveraged) throw std::runtime_error("a group is too small");
  const MeshWarp mesh(shape);
  cv::Mat3f sum = cv::Mat3f::zeros(kAverageSize);
  for (const Sitter& sitter : sitters) {
    cv::Mat3b bent;
    cv::remap(sitter.photo, bent, mesh.places(sitter.landmarks, shape, kAverageSize), {},
              cv::INTER_CUBIC, cv::BORDER_REPLICATE);
    cv::Mat3f logarithm;
    cv::log(cv::Mat3f(bent) + cv::Scalar::all(6), logarithm);
    sum += logarithm - cv::mean(logarithm, cheeks_of(kAverageSize, {kAverageEyes}));
  }
  cv::Mat3b average;
  sum.convertTo(average, CV_8U, kAverageScale / static_cast<double>(sitters.size()), kAverageCheek);
  return average;
}

cv::Mat1f mean_row(const cv::Mat1f& rows) {
  cv::Mat1f mean;
  cv::reduce(rows, mean, 0, cv::REDUCE_AVG);
  return mean;
}

void make(const std::filesystem::path& photos, std::ifstream groups,
          const std::filesystem::path& output) {
  std::vector<std::string> names;
  std::vector<size_t> sizes;
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with('#')) continue;
    sizes.push_back(split(line, " ").size());
    std::ranges::copy(split(line, " "), std::back_inserter(names));
  }
  const Synthesiser starter(read_model({}), Direction::kToSketch);
  std::vector<Sitter> sitters(names.size());
  parallel_for(static_cast<int>(names.size()),
               [&](int i) { sitters[i] = sitter_of(photos / (names[i] + ".jpg"), i, starter); });
  cv::Mat1f shapes;
  Averages all;
  for (const Sitter& sitter : sitters) {
    shapes.push_back(cv::Mat(sitter.landmarks).reshape(1, 1));
    all.photo_embedding.push_back(sitter.photo_embedding);
    all.sketch_embedding.push_back(sitter.sketch_embedding);
  }
  all = {cv::Mat(mean_row(shapes)).reshape(2, kLandmarks),
         {},
         mean_row(all.photo_embedding),
         mean_row(all.sketch_embedding)};
  std::span<const Sitter> rest = sitters;
  for (const size_t size : sizes) {
    all.faces.push_back(average_of(rest.first(size), all.shape));
    rest = rest.subspan(size);
  }
  write_averages(output, all);
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: average-faces PHOTOS GROUPS OUTPUT\n", stderr);
    return 2;
  }
  try {
    facesketch::make(argv[1], std::ifstream(argv[2]), argv[3]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
