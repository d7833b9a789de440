// SPDX-License-Identifier: GPL-3.0-or-later
// The steps of the experiments that the facesketch command has no use for.
//
//   experiment pixels MODEL train|test OUT PAIRS...
//       Writes the masked photos, sketches and pseudo-sketches to OUT, a face in each row.
//   experiment src PROBES GALLERY
//       Prints the SRC score of each gallery picture (columns) for each probe (rows).
//   experiment query FACES INDEX SKETCH
//       Writes an index of generated descriptors, and prints the least seconds that a plain read of
//       it and a query take.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <future>
#include <iostream>
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/search/gallery.h"
#include "core/search/index_file.h"
#include "core/search/matchers/face_pixels.h"
#include "core/search/matchers/src_matcher.h"
#include "core/training/pairs.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

void write_pixels(const Model& model, bool leave_out, const fs::path& out,
                  const std::vector<fs::path>& folders) {
  const Synthesiser synthesiser(model, Direction::kToSketch);
  const std::vector<PairFiles> pairs = find_pairs(folders).pairs;
  const Eyes& eyes = model.frame.eyes;
  cv::Mat1b photos(static_cast<int>(pairs.size()), face_pixel_count());
  cv::Mat1b sketches(photos.size());
  cv::Mat1b pseudo(photos.size());
  parallel_for(photos.rows, [&](int i) {
    const cv::Mat3b photo = read_picture(pairs[i].photo);
    face_pixels(photo, eyes).copyTo(photos.row(i));
    face_pixels(read_picture(pairs[i].sketch), eyes).copyTo(sketches.row(i));
    pseudo_sketch_pixels(synthesiser, photo, eyes, leave_out ? i : -1).copyTo(pseudo.row(i));
  });
  write_picture(out / "photos.png", photos);
  write_picture(out / "sketches.png", sketches);
  write_picture(out / "pseudo.png", pseudo);
}

cv::Mat1f whole_pictures(const fs::path& folder) {
  cv::Mat1b rows;
  for (const FoundPicture& picture : find_pictures({folder}).pictures) {
    rows.push_back(grey_of(read_picture(picture.path)).reshape(1, 1));
  }
  return standardised(rows);
}

void print_src_scores(const cv::Mat1f& probes, const cv::Mat1f& gallery) {
  for (int i = 0; i < probes.rows; ++i) {
    for (const float score : sparse_scores(probes.row(i), gallery)) std::cout << score << ' ';
    std::cout << '\n';
  }
}

void write_generated_index(const fs::path& path, const Model& model, int faces) {
  constexpr size_t kStep = 16;  // each descriptor is a window on one run of noise
  const auto matcher = make_matcher(model, MatcherKind::kBest);
  const int length = matcher->length();
  std::vector<uint8_t> noise(faces * kStep + length);
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, kDescriptorZero, 23);
  std::vector<std::string> paths(faces);
  std::vector<IndexEntry> entries(faces);
  for (int i = 0; i < faces; ++i) {
    paths[i] = format("/srv/generated/gallery/folder-%04d/photograph-%07d.jpg", i / 1000, i);
    entries[i] = {paths[i],
                  "1234567 -4600000000000000000 1700000000",
                  "0123456789abcdef",
                  "",
                  {&model.frame.eyes, 1},
                  &noise[i * kStep]};
  }
  write_index(path, origin_of(model, {}, *matcher), std::move(entries));
}

double seconds_for(const std::function<void()>& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// As in the command, a query opens and verifies the index while it finds the sketch's face, and
// then describes that face and ranks.
void time_query(int faces, const fs::path& index, const cv::Mat3b& sketch) {
  const Model model = read_model({});
  write_generated_index(index, model, faces);
  const auto read = [&] {
    std::vector<char> block(1 << 17);
    std::ifstream file(index, std::ios::binary);
    while (file) file.read(block.data(), std::ssize(block));
  };
  const auto query = [&] {
    auto opening = std::async(std::launch::async, [&] { return Gallery(model, {index}); });
    const Query found = make_query(sketch, {}, model.frame);
    (void)opening.get().search(std::span(&found, 1));
  };
  std::vector<double> reads;
  std::vector<double> queries;
  for (int round = 0; round < 15; ++round) {
    reads.push_back(seconds_for(read));
    queries.push_back(seconds_for(query));
  }
  std::cout << std::ranges::min(reads) << ' ' << std::ranges::min(queries) << '\n';
}

int run(const std::vector<std::string>& words) {
  if (words.size() >= 5 && words[0] == "pixels") {
    write_pixels(read_model(words[1]), words[2] == "train", words[3],
                 {words.begin() + 4, words.end()});
  } else if (words.size() == 3 && words[0] == "src") {
    print_src_scores(whole_pictures(words[1]), whole_pictures(words[2]));
  } else if (words.size() == 4 && words[0] == "query") {
    time_query(std::stoi(words[1]), words[2], read_picture(words[3]));
  } else {
    std::cerr << "For the usage, see the top of tests/experiments/experiment.cc.\n";
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) { return facesketch::run({argv + 1, argv + argc}); }
