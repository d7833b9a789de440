// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/arrangement.h"

#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/people.h"

namespace facesketch {

namespace {

// A retouched copy of a photo shows the same head in the same place.
int count_sitters(const std::vector<PlacedPhoto>& photos, const std::vector<Heads>& heads) {
  std::vector<Eyes> seen;
  int count = 0;
  for (size_t i = 0; i < photos.size(); ++i) {
    bool fresh = false;
    for (const auto* faces : {&heads[i].faces, &heads[i].profiles}) {
      for (const Face& face : *faces) {
        const Eyes head = transformed(shifting(photos[i].corner), head_of(face));
        fresh |=
            std::ranges::none_of(seen, [&](const Eyes& other) { return same_face(other, head); });
        seen.push_back(head);
      }
    }
    count += fresh ? 1 : 0;
  }
  return count;
}

void lay_on(const PlacedPhoto& photo, const Heads& heads, Input& whole) {
  constexpr double kMattePixels = 2e6;
  const cv::Size size = photo.pixels.size();
  const cv::Rect box = cv::Rect(photo.corner, size) & cv::Rect({}, whole.picture.size());
  const People people = find_people({photo.pixels, photo.alpha}, heads, {SceneKind::kPhoto});
  if (box.empty() || (people.shows_nobody && !is_cut_out(photo.alpha))) return;

  // The transparent corners of a turned photo, or a rough mask, leave the matte to be found.
  const cv::Size sheet = at_most(size, kMattePixels);
  cv::Mat matte =
      people.shows_nobody
          ? cv::Mat(size, CV_8U, 255)
          : resized(matte_on(resized(photo.pixels, sheet), resizing(size, sheet), people.cutouts),
                    size);
  if (!photo.alpha.empty()) matte = cv::Mat(cv::min(matte, cv::Mat(photo.alpha)));

  const Levels& levels = people.levels.front();
  const double gain = 255 / (levels.white - levels.black);
  const cv::Rect part = box - photo.corner;
  cv::Mat3b pixels;
  photo.pixels(part).convertTo(pixels, CV_8U, gain, -gain * levels.black);
  mixed(pixels, matte(part), whole.picture(box)).copyTo(whole.picture(box));
  mixed(cv::Mat1b(box.size(), 255), matte(part), whole.alpha(box)).copyTo(whole.alpha(box));
}

}  // namespace

Input arranged(Input input) {
  const std::vector<PlacedPhoto> photos = std::exchange(input.photos, {});
  if (photos.size() < 2) return input;
  std::vector<Heads> heads;
  heads.reserve(photos.size());
  for (const PlacedPhoto& photo : photos) heads.push_back(find_heads(photo.pixels));
  if (count_sitters(photos, heads) < 2) return input;
  input.picture = cv::Mat3b(input.picture.size(), cv::Vec3b::all(255));
  input.alpha = cv::Mat1b(input.picture.size(), 0);
  for (size_t i = 0; i < photos.size(); ++i) lay_on(photos[i], heads[i], input);
  return input;
}

}  // namespace facesketch
