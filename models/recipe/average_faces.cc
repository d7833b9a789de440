// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the average faces from generated portraits.
//
//     average-faces PHOTOS GROUPS OUTPUT

#include <cstdio>
#include <fstream>
#include <opencv2/imgproc.hpp>
#include <span>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/face/mesh_warp.h"
#include "core/image/picture_file.h"
#include "core/image/warp.h"
#include "core/model/averages.h"
#include "core/subject/skin.h"
#include "core/training/prototypes.h"

namespace facesketch {
namespace {

struct Sitter {
  cv::Mat3b photo;  // in the averages' frame, as are the landmarks
  std::vector<cv::Point2f> landmarks;
};

Sitter sitter_of(const std::filesystem::path& file) {
  const cv::Mat3b photo = read_picture(file);
  const Face face = largest_face(photo);
  const cv::Matx23d frame_from_photo = transform_between(face.eyes, kAverageEyes);
  return {warp(photo, frame_from_photo, kAverageSize),
          transformed(frame_from_photo, std::vector{face})[0].landmarks};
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

void make(const std::filesystem::path& photos, std::ifstream groups,
          const std::filesystem::path& output) {
  std::vector<std::string> names;
  std::vector<size_t> sizes;
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with('#')) continue;
    sizes.push_back(split(line, " ").size());
    std::ranges::copy(split(line, " "), std::back_inserter(names));
  }
  std::vector<Sitter> sitters(names.size());
  parallel_for(static_cast<int>(names.size()),
               [&](int i) { sitters[i] = sitter_of(photos / (names[i] + ".jpg")); });
  Averages all = averages();
  all.faces = {};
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
