// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the starter model's training pairs: draws each photo of a folder with the stroke renderer
// over a tone curve, so that no artist's work is needed.
//
//     draw-pairs PHOTOS PAIRS

#include <cstdio>
#include <filesystem>
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/face/faces.h"
#include "core/image/filters.h"
#include "core/image/folder.h"
#include "core/image/picture_file.h"
#include "core/marks/sketch.h"
#include "models/recipe/recipe_main.h"

namespace facesketch {
namespace {

// Every drawing is made in a slightly different hand. Photo to sketch learns their average; sketch
// to photo and the matchers learn not to rely on any one habit.
struct Habit {
  float paper;     // tones lighter than this, from 0 to 1, are left white
  float pressure;  // the graphite in the darkest parts, in grey levels
  float contrast;  // how much small shapes are exaggerated
  StrokeStyle pencil;
};

Habit random_habit(cv::RNG& random) {
  const float linear = random.uniform(0.F, 1.F);  // from a shaded drawing to one of mostly lines
  return {std::lerp(0.88F, 0.5F, linear),
          random.uniform(180.F, 235.F),
          std::lerp(0.1F, 0.5F, linear),
          {.line_weight = random.uniform(0.1F, 0.7F),
           .line_darkness = std::lerp(0.3F, 0.9F, linear),
           .hatch_angle = -0.94F,
           .grain = {0, 10, 17, 21, 21, 19, 16, 12, 0}}};
}

// Lit skin is paper, half shadows are a light tone, and only the darkest parts take the full
// pencil. Small shapes keep more contrast than broad areas, as they do in a drawing.
Estimate tones_of(const Scene& scene, const Habit& habit) {
  constexpr double kShapeSigma = 5;
  constexpr double kOutlineSigma = 0.7;
  constexpr float kShadowPower = 1.1F;
  const Layout& layout = scene.layout;
  const cv::Mat1f tone = cv::Mat1b(resized(scene.tone, layout.coarse));
  const cv::Mat1f around = blurred(tone, kShapeSigma);
  const cv::Mat1f reach =
      blurred(cv::Mat1f(cv::Mat1b(resized(scene.mask, layout.coarse))), kOutlineSigma);
  cv::Mat1b shading(layout.coarse);
  shading.forEach([&](uint8_t& level, const int* at) {
    const cv::Point p(at[1], at[0]);
    const float light = (tone(p) + habit.contrast * (tone(p) - around(p))) / 255;
    const float shadow = std::max(0.F, 1 - light / habit.paper);
    const float graphite = habit.pressure * std::pow(shadow, kShadowPower);
    level = cv::saturate_cast<uint8_t>(255 - graphite * reach(p) / 255);
  });
  return {{shading}, cv::Mat1b(layout.coarse, kNeutral)};
}

cv::Mat drawing_of(const cv::Mat3b& photo, const Habit& habit) {
  const Layout layout = layout_around(photo.size(), {{largest_face(photo)}}, Frame());
  const Scene scene = analyse({photo}, layout, SceneKind::kPhoto);

  const Study study = study_of(scene);
  const Estimate tones = tones_of(scene, habit);
  const Renderer renderer = sketch_renderer(
      tones,
      std::make_shared<const Drawing>(plan_drawing(
          scene, study, tones, hand_of(habit.pencil, Tones::kArtists, {.fade = 0}, 1))),
      {});
  return flatten(render_view(renderer, photo.size(), 1, {{{}, photo.size()}, photo.size()}, {}));
}

void draw_pairs(const std::filesystem::path& photos, const std::filesystem::path& pairs) {
  const std::vector<FoundPicture> files = find_pictures({photos}).pictures;
  prepare_folder(pairs / "photos");
  prepare_folder(pairs / "sketches");
  cv::RNG random(1);
  std::vector<Habit> habits(files.size());
  for (Habit& habit : habits) habit = random_habit(random);
  parallel_for(static_cast<int>(files.size()), [&](int i) {
    const std::filesystem::path name = files[i].path.filename();
    try {
      write_picture(pairs / "sketches" / name.stem().concat(".png"),
                    drawing_of(read_picture(files[i].path), habits[i]));
      std::filesystem::copy_file(files[i].path, pairs / "photos" / name);
    } catch (const Error& error) {
      if (error.fault() != Fault::kNoFace) throw;
      std::fprintf(stderr, "%s: %s\n", name.c_str(), error.what());
    }
  });
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) {
  return facesketch::recipe_main(argc, argv, "draw-pairs PHOTOS PAIRS", facesketch::draw_pairs);
}
