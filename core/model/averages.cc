// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/averages.h"

#include "core/base/archive.h"
#include "core/base/installation.h"

namespace facesketch {
namespace {

constexpr FileKind kAveragesFile{"FSKFACES", 1};
const std::array<std::string, kCues> kCueNames = {"embedding/", "proportions/", "hse/"};

}  // namespace

const Averages& averages() {
  static const Averages all = [] {
    const Archive archive = read_archive(data_file("averages.fsa"), kAveragesFile).archive;
    Averages read{archive.array("shape", CV_32FC2, kLandmarks, 1)};
    for (int cue = 0; cue < kCues; ++cue) {
      const auto rows = [&](const char* name, int count) {
        return archive.array(kCueNames[cue] + name, CV_32F, count, kCueInputs[cue]);
      };
      read.cues[cue] = {rows("photo-mean", 1), rows("sketch-mean", 1),
                        rows("axes", kCueLengths[cue])};
    }
    return read;
  }();
  return all;
}

void write_averages(const std::filesystem::path& path, const Averages& all) {
  Archive archive{{{"shape", cv::Mat(all.shape).reshape(2, kLandmarks)}}, {}};
  for (int cue = 0; cue < kCues; ++cue) {
    archive.arrays[kCueNames[cue] + "photo-mean"] = all.cues[cue].photo_mean;
    archive.arrays[kCueNames[cue] + "sketch-mean"] = all.cues[cue].sketch_mean;
    archive.arrays[kCueNames[cue] + "axes"] = all.cues[cue].axes;
  }
  write_archive(path, kAveragesFile, archive, {.replace = true});
}

}  // namespace facesketch
