// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/averages.h"

#include "core/base/archive.h"
#include "core/base/installation.h"
#include "core/face/embedding.h"

namespace facesketch {
namespace {

constexpr FileKind kAveragesFile{"FSKFACES", 1};

}  // namespace

const Averages& averages() {
  static const Averages all = [] {
    const Archive archive = read_archive(data_file("averages.fsa"), kAveragesFile).archive;
    return Averages{
        archive.array("shape", CV_32FC2, kLandmarks, 1),
        archive.array("faces", CV_8UC3, kAverageFaces * kAverageSize.height, kAverageSize.width),
        archive.array("photo-embedding", CV_32F, 1, kEmbeddingLength),
        archive.array("sketch-embedding", CV_32F, 1, kEmbeddingLength)};
  }();
  return all;
}

void write_averages(const std::filesystem::path& path, const Averages& all) {
  write_archive(path, kAveragesFile,
                {{{"shape", cv::Mat(all.shape)},
                  {"faces", all.faces},
                  {"photo-embedding", all.photo_embedding},
                  {"sketch-embedding", all.sketch_embedding}},
                 {}},
                {.replace = true});
}

}  // namespace facesketch
