// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert.h"

#include "core/base/parallel.h"
#include "core/convert/local_change.h"
#include "core/convert/marks_choice.h"
#include "core/convert/stage_cache.h"
#include "core/estimate/features.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/marks/one_pen.h"
#include "core/marks/sketch.h"
#include "core/marks/splicing.h"
#include "core/photo/photo.h"
#include "core/subject/cast.h"

namespace facesketch {

namespace {

constexpr double kDraftPixels = 0.2e6;
constexpr double kMostPixelsBesideCloseUps = 1.2e6;
constexpr double kRoughOverlap = 0.375;  // of a patch
constexpr int kRoughNeighbours = 10;
constexpr float kMinorShare = 0.5F;  // of the tone, that comes from the estimate

bool takes_as_aligned(const FaceChoice& choice) { return choice.aligned && choice.eyes.empty(); }

SceneKind kind_for(const Synthesiser& synthesiser, const ConvertOptions& options) {
  if (synthesiser.direction() == Direction::kToPhoto &&
      uses_network(synthesiser.model(), options.photo))
    return SceneKind::kMarks;
  return scene_kind(synthesiser.model().preset(), synthesiser.direction());
}

Shared<People> people_of(const Shared<Input>& picture, const Synthesiser& synthesiser,
                         const ConvertOptions& options, const Stages& stages) {
  static const Shared<Heads> nobody = std::make_shared<const Heads>();
  const FaceChoice& choice = options.faces;
  const SceneKind kind = kind_for(synthesiser, options);
  if (takes_as_aligned(choice)) {
    const Layout frame = aligned_layout(picture->picture.size(), synthesiser.model().frame);
    return stages.people(picture, nobody, {frame.cast.faces[0].eyes},
                         {.kind = kind, .only_these = true});
  }
  const Shared<Heads> heads = stages.heads(picture);
  return stages.people(
      picture, heads, choice.eyes,
      {kind, choice.false_faces,
       *heads == Heads() ? made_with(choice.touch_ups, {Brush::kKeep}) : std::vector<TouchUp>()});
}

// Only a photo can be drawn without a face.
Layout lay_out(const Input& picture, const People& people, const ConvertOptions& options,
               const Frame& frame) {
  const cv::Size size = picture.picture.size();
  const Cast cast = choose_cast(people, options.faces);
  if (people.kind != SceneKind::kPhoto && cast.faces.empty()) throw no_face_found();
  if (!takes_as_aligned(options.faces) || options.page.makes_a_page())
    return layout_on(page_for(size, cast, options.page, picture.resolution), size, cast, frame);
  Layout layout = aligned_layout(size, frame);
  layout.cast = cast;
  return layout;
}

// How much of the result's tone comes from the estimate.
float share_of_estimate(const Synthesiser& synthesiser, const ConvertOptions& options) {
  if (synthesiser.direction() == Direction::kToPhoto || options.sketch.strokes < 1) return 1;
  return 1 - hand_for(synthesiser.model(), options.sketch, options.detail).photo_share;
}

// What the stages after the people share.
struct Sitting {
  const Stages& stages;
  const Synthesiser& synthesiser;
  Shared<Input> picture;
  Shared<People> people;
  Layout layout;
  Quality quality;

  [[nodiscard]] Shared<Scene> scene(const Layout& part, const ConvertOptions& options) const {
    const std::vector<TouchUp> touch_ups =
        made_with(options.faces.touch_ups,
                  {Brush::kKeep, Brush::kRemove, Brush::kSkin, Brush::kCloth, Brush::kHair});
    return stages.scene(
        stages.sheets(picture, people,
                      quality == Quality::kDraft ? reduced(part, kDraftPixels) : part),
        {touch_ups, options.faces.irises,
         people->kind == SceneKind::kPhoto && options.sketch.background == Background::kDrawn});
  }

  // With those faces synthesised whose heads, in the source, are `wanted`.
  [[nodiscard]] Shared<Estimate> estimate(const Shared<Scene>& scene, const ConvertOptions& options,
                                          const std::function<bool(const Eyes&)>& wanted) const {
    const Layout& part = scene->layout;
    const Parameters& parameters = synthesiser.model().parameters;
    const float share = share_of_estimate(synthesiser, options);
    Tuning tuning = retuned(parameters, options.tuning);
    // A rougher estimate does not show through so much of the photo's own tone.
    if (share < kMinorShare && options.tuning.overlap < 0)
      tuning.overlap = std::min(tuning.overlap, cvRound(kRoughOverlap * parameters.patch));
    if (share < kMinorShare && options.tuning.neighbours == 0)
      tuning.neighbours = std::min(tuning.neighbours, kRoughNeighbours);
    std::vector<int> faces;
    for (int i = 0; share > 0 && i < std::ssize(part.cast.faces); ++i) {
      if (wanted(
              transformed(inverted(part.from_source(part.picture)), head_of(part.cast.faces[i]))))
        faces.push_back(i);
    }
    return stages.estimate(&synthesiser, scene, tuning, faces);
  }

  [[nodiscard]] double pen_pixels(const ConvertOptions& options) const {
    return options.sketch.pen_width / kMillimetresPerInch *
           options.page.resolution(picture->resolution).across;
  }

  [[nodiscard]] Shared<Drawing> marks(const Shared<Scene>& scene, const Shared<Estimate>& estimate,
                                      double point, const ConvertOptions& options) const {
    const double on_page = point * scale_of(layout.from_source(layout.picture)) /
                           scale_of(scene->layout.from_source(scene->layout.fine));
    return stages.marks(&synthesiser.model(), scene, stages.study(scene, point), estimate,
                        {options.sketch, options.detail, options.faces.touch_ups, quality,
                         static_cast<float>(on_page), static_cast<float>(pen_pixels(options))});
  }
};

Conversion make_photo(const Sitting& sitting, const ConvertOptions& options) {
  const Shared<Scene> scene = sitting.scene(sitting.layout, options);
  const Shared<Estimate> estimate =
      scene->kind == SceneKind::kMarks
          ? nullptr
          : sitting.estimate(scene, options, [](const Eyes&) { return true; });
  const Shared<Photo> photo = sitting.stages.photo(scene, estimate, options.photo, options.detail);
  Conversion conversion{sitting.layout.page, *scene, options.faces, photo->renderer};
  conversion.scene.mask = photo->matte;
  conversion.scene.parts = photo->parts;
  return conversion;
}

// Each small head goes through the stages again, on a sheet of its own.
std::vector<CloseUp> draw_close_ups(const Sitting& sitting, const Layout& whole,
                                    const std::vector<Eyes>& heads, cv::Size sheet,
                                    const ConvertOptions& options, const Progress& progress) {
  const cv::Matx23d source_from_page = inverted(whole.from_source(whole.picture));
  std::vector<CloseUp> close_ups(heads.size());
  parallel_for(static_cast<int>(heads.size()), progress, _("Planning the strokes"), [&](int i) {
    const Layout close = close_up_of(whole, heads[i]);
    const Shared<Scene> scene = sitting.scene(close, options);
    const Shared<Estimate> estimate = sitting.estimate(scene, options, [&](const Eyes& head) {
      return same_face(head, transformed(source_from_page, heads[i]));
    });
    const Drawing drawing = *sitting.marks(scene, estimate, close_up_point(whole, close), options);
    close_ups[i] = {drawing,
                    chained(whole.from_source(sheet), inverted(close.from_source(drawing.sheet))),
                    transformed(resizing(whole.picture, sheet), heads[i])};
  });
  return close_ups;
}

Conversion make_sketch(const Sitting& sitting, ConvertOptions options, const Progress& progress) {
  const Model& model = sitting.synthesiser.model();
  if (!model.preset().strokes) options.sketch.strokes = 0;
  const bool has_close_ups = options.sketch.strokes >= 1 && !marks_to_copy(model, options.sketch) &&
                             sitting.quality == Quality::kFinished;
  const Layout layout =
      has_close_ups ? reduced(sitting.layout, kMostPixelsBesideCloseUps) : sitting.layout;
  const std::vector<Eyes> small = has_close_ups ? small_heads(layout) : std::vector<Eyes>();
  const Shared<Scene> scene = sitting.scene(layout, options);

  progress.report(0.2, _("Matching patches"));
  const Shared<Estimate> estimate = sitting.estimate(scene, options, [&](const Eyes& head) {
    const Eyes on_page = transformed(layout.from_source(layout.picture), head);
    return std::ranges::none_of(small,
                                [&](const Eyes& other) { return same_face(other, on_page); });
  });

  progress.report(0.4, _("Planning the strokes"));
  Shared<Drawing> finished =
      options.sketch.strokes > 0
          ? sitting.marks(scene, estimate, point_for(scene->layout), options)
          : std::make_shared<const Drawing>(
                Drawing{hand_for(model, options.sketch, options.detail), layout.fine, 1});
  const cv::Size sheet = finished->sheet;
  const bool has_one_pen = options.sketch.pen_width > 0;
  // The stage's own drawing may be cached, and a copy is costly.
  if (!small.empty() || has_one_pen) {
    Drawing drawing = *finished;
    if (!small.empty()) {
      drawing = with_close_ups(std::move(drawing), draw_close_ups(sitting, layout, small, sheet,
                                                                  options, progress.part(0.6, 1)));
    }
    if (has_one_pen) {
      draw_with_one_pen(
          static_cast<float>(sitting.pen_pixels(options) * sheet.width / layout.picture.width),
          drawing);
    }
    finished = std::make_shared<const Drawing>(std::move(drawing));
  }
  return {layout.page, *scene, options.faces, sketch_renderer(*estimate, finished, options.sketch),
          finished};
}

// On the same paper, unless the change is to that.
ConvertOptions changed_by(const LocalChange& change, ConvertOptions options,
                          const Synthesiser& synthesiser) {
  if (synthesiser.direction() == Direction::kToSketch && options.sketch.like.empty())
    options.sketch.paper = hand_for(synthesiser.model(), options.sketch, 1).medium.paper;
  parse_options(local_options(options, synthesiser.direction()), change.options);
  // A drawing to draw like has no say where the change chooses strokes.
  if (option_for_strokes(options.sketch) != nullptr) options.sketch.like.clear();
  return options;
}

void splice(const Conversion& inside, const LocalChange& change, Conversion& conversion) {
  const cv::Mat1b share = share_of(change, conversion.scene.layout);
  conversion.renderer = spliced(inside.renderer, share, conversion.renderer);
  if (!conversion.drawing) return;
  conversion.drawing =
      std::make_shared<const Drawing>(spliced(*inside.drawing, share, *conversion.drawing));
}

}  // namespace

Conversion convert(const Shared<Input>& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress, const Stages& stages,
                   Quality quality) {
  check_options(synthesiser, options);
  progress.report(0, _("Looking for faces"));
  const Shared<Input> picture = stages.picture(input, options.faces.mask);
  const Shared<People> people = people_of(picture, synthesiser, options, stages);
  ConvertOptions placed = options;
  placed.faces = by_places(options.faces, *people, picture->selection);

  progress.report(0.4, _("Finding the outline"));
  const Layout layout = lay_out(*picture, *people, placed, synthesiser.model().frame);
  const Sitting sitting{stages, synthesiser, picture, people, layout, quality};
  const auto make = [&](const ConvertOptions& chosen) {
    return synthesiser.direction() == Direction::kToPhoto
               ? make_photo(sitting, chosen)
               : make_sketch(sitting, chosen, progress.part(0.4, 1));
  };
  Conversion conversion = make(placed);
  for (const LocalChange& change : placed.local)
    splice(make(changed_by(change, placed, synthesiser)), change, conversion);
  return conversion;
}

Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress) {
  const auto shared = std::make_shared<const Input>(input);
  if (options.local.empty()) return convert(shared, synthesiser, options, progress, plain_stages());
  return convert(shared, synthesiser, options, progress, StageCache().stages());
}

Shared<People> people_in(const Shared<Input>& input, const Synthesiser& synthesiser,
                         const ConvertOptions& options, const Stages& stages) {
  return people_of(stages.picture(input, options.faces.mask), synthesiser, options, stages);
}

void check_options(const Synthesiser& synthesiser, ConvertOptions options) {
  validate(option_table(options));
  check_print_size(options.page);
  if (synthesiser.direction() == Direction::kToSketch) {
    marks_to_copy(synthesiser.model(), options.sketch);
    hand_for(synthesiser.model(), options.sketch, options.detail);
  } else if (options.photo.describes() && !synthesiser.model().preset().isolates_subject) {
    throw Error(Fault::kUsage, _("A description needs a style of the method “best”."));
  }
}

}  // namespace facesketch
