// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/library.h"

#include <mutex>

#include "core/base/archive.h"
#include "core/base/files.h"
#include "core/base/memo.h"
#include "core/image/filters.h"
#include "core/marks/orientation.h"
#include "core/specimen/specimen.h"

namespace facesketch {
namespace {

// Which way the strokes run, and how plainly.
cv::Mat2f flow_of(const cv::Mat1f& grey) {
  constexpr double kSigma = 3;
  constexpr float kNoise = 3;
  constexpr float kNoKnee = 1e9F;
  constexpr double kToneTakenOut = 0.7;
  constexpr double kPlainest = 0.75;
  const cv::Mat1f marks = grey - kToneTakenOut * blurred(grey, kSigma);
  return orientation_of(blurred(structure_tensor(marks, 1, kNoKnee), kSigma), kNoise) / kPlainest;
}

}  // namespace

MarkLibrary::MarkLibrary(Specimen source)
    : specimen(std::move(source)), palette(palette_of(specimen)) {
  constexpr int kWhollyUsable = 250;
  std::vector<cv::Mat1b> parts;
  cv::split(specimen.parts, parts);
  const cv::Mat1f grey = cv::Mat1b(resized(grey_of(specimen.picture), specimen.parts.size()));
  const auto levels = guides_of({grey, parts[Specimen::kFigure], parts[Specimen::kSkin],
                                 parts[Specimen::kHair], flow_of(grey)},
                                palette);
  trees.reserve(levels.size());
  for (const Guides& level : levels)
    trees.emplace_back(level, resized(parts[Specimen::kUsable], level.size()) > kWhollyUsable);
}

std::shared_ptr<const MarkLibrary> library_for(const Model& model,
                                               const std::filesystem::path& file) {
  static std::mutex mutex;
  static Memo<std::string, std::shared_ptr<const MarkLibrary>> latest;
  const std::string key = file.empty() ? checksum_of_arrays({model.specimen.parts}) + model.checksum
                                       : file.string() + '\n' + file_stamp(file);
  const std::scoped_lock lock(mutex);
  return latest.get(key, [&] {
    return std::make_shared<const MarkLibrary>(file.empty() ? model.specimen : read_specimen(file));
  });
}

}  // namespace facesketch
