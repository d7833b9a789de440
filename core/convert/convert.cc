// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert.h"

#include "core/convert/marks_choice.h"
#include "core/face/checks.h"
#include "core/image/filters.h"
#include "core/marks/sketch.h"
#include "core/photo/photo.h"
#include "core/specimen/copied_drawing.h"
#include "core/subject/mask_file.h"

namespace facesketch {

namespace {

// Only a photo can be drawn without a face.
std::pair<Page, Layout> lay_out(const Input& input, const ConvertOptions& options,
                                const Frame& frame, SceneKind kind, StageCache& cache) {
  check_could_show_a_face(input.picture);
  const FaceChoice& choice = options.faces;
  const cv::Size size = input.picture.size();
  Cast cast;
  if (choice.aligned && choice.eyes.empty()) {
    Layout layout = aligned_layout(size, frame);
    layout.cast.faces = {face_at(input.picture, layout.cast.faces[0].eyes)};
    if (!options.page.makes_a_page()) return {page_for(size, {}, {}), layout};
    cast = layout.cast;
  } else {
    cast = choose_cast(cache.heads(input, choice), choice, input.selection);
  }
  if (kind != SceneKind::kPhoto && cast.faces.empty()) throw no_face_found();
  const Page page = page_for(size, cast, options.page);
  for (std::vector<Face>* faces : {&cast.faces, &cast.profiles, &cast.others}) {
    if (!options.page.makes_a_page()) break;
    std::erase_if(*faces,
                  [&](const Face& face) { return !page.region.contains(between(face.eyes)); });
    *faces = transformed(page.from_picture(), *faces);
  }
  return {page, layout_around(page.size, cast, frame)};
}

Sheets sheets_of(const Input& input, const Page& page, const Layout& layout,
                 const std::string& mask_file) {
  const cv::Size size = input.picture.size();
  const cv::Mat1b mask = mask_file.empty() ? cv::Mat1b() : read_mask(mask_file, size);
  return Sheets{page.cut(input.picture, size, 255), page.cut(input.alpha, size, 255),
                page.cut(mask, size, 0)}
      .on(layout);
}

Layout for_a_draft(Layout layout) {
  constexpr double kPixels = 0.2e6;
  layout.fine = scaled(layout.fine, std::min(1.0, std::sqrt(kPixels / layout.fine.area())));
  if (layout.coarse.width > layout.fine.width && !layout.aligned) layout.coarse = layout.fine;
  return layout;
}

// The matte is touched up at full size, so that a draft has the outline of the finished drawing.
Scene scene_of(const Sheets& sheets, cv::Mat1b matte, cv::Size picture,
               const StageCache::Analysed& key, SceneKind kind, Finish finish) {
  const auto& [page, layout, mask_file] = key.first;
  if (matte.empty()) matte = cv::Mat1b(layout.fine, 255);
  if (page.region != cv::Rect({}, picture)) {
    matte =
        cv::min(cv::Mat(matte),
                resized(layout.turn(page.cut(cv::Mat1b(64, 64, 255), picture, 0)), layout.fine));
  }
  const cv::Matx23d sheet_from_page =
      chained(resizing(layout.picture, layout.fine), layout.turn.transform());
  matte =
      touched_up(matte, sheets.picture, key.second, chained(sheet_from_page, page.from_picture()));
  if (finish == Finish::kFinished) return analyse(sheets, matte, layout, kind);
  const Layout small = for_a_draft(layout);
  // With a mask, no time is spent on the soft edges.
  const cv::Mat1b mask = resized(matte, small.fine);
  return analyse({resized(sheets.picture, small.fine), {}, mask}, mask, small, kind);
}

std::vector<int> not_drawn(const std::vector<Face>& found, const std::vector<Eyes>& drawn) {
  std::vector<int> numbers;
  for (int i = 0; i < std::ssize(found); ++i) {
    if (std::ranges::none_of(drawn,
                             [&](const Eyes& eyes) { return same_face(eyes, found[i].eyes); }))
      numbers.push_back(i + 1);
  }
  return numbers;
}

Drawing drawing_of(const Scene& scene, const Estimate& estimate, const Model& model,
                   const ConvertOptions& options, const StageCache::Drawn& key,
                   StageCache::Stages& stages, Finish finish) {
  constexpr float kDraftBreadth = 1.7F;
  const auto library = marks_to_copy(model, options.sketch);
  const bool like = !options.sketch.like.empty();
  Hand hand =
      hand_of(model, like ? library->palette.style : model.strokes, options.sketch, options.detail);
  if (options.sketch.strokes == 0) return {hand, scene.layout.fine, 1};
  if (finish == Finish::kDraft) hand.breadth = kDraftBreadth;
  const Study& study = stages.study.get(key, [&] { return study_of(scene); });
  const std::vector<Valley>& valleys = stages.valleys.get(key, [&] { return find_valleys(study); });
  if (!library) return plan_drawing(scene, study, valleys, estimate, hand);
  const Copying copying{options.sketch.freedom, !like && !model.shareable, !options.sketch.pigment};
  return plan_copied_drawing(scene, study, valleys, estimate, hand, *library, copying);
}

}  // namespace

Conversion convert(const Input& input, const Synthesiser& synthesiser, ConvertOptions options,
                   const Progress& progress, StageCache& cache, Finish finish) {
  const Model& model = synthesiser.model();
  const bool to_photo = synthesiser.direction() == Direction::kToPhoto;
  if (to_photo) options.page = {};
  check_options(synthesiser, options);
  const SceneKind kind = scene_kind(model.preset(), synthesiser.direction());
  const Tuning tuning = retuned(model.parameters, options.tuning);
  StageCache::Stages& stages = finish == Finish::kDraft ? cache.draft : cache.finished;

  progress.report(0, _("Looking for faces"));
  const std::pair<Page, Layout> placed = lay_out(input, options, model.frame, kind, cache);

  progress.report(0.3, _("Finding the outline"));
  const StageCache::Found found(placed.first, placed.second, options.faces.mask);
  const Sheets& sheets = cache.sheets.get(
      found, [&] { return sheets_of(input, placed.first, placed.second, options.faces.mask); });
  const cv::Mat1b& matte =
      cache.matte.get(found, [&] { return matte_of(sheets, placed.second, kind); });
  const StageCache::Analysed analysed(found, options.faces.touch_ups);
  const Scene& scene = stages.scene.get(analysed, [&] {
    return scene_of(sheets, matte, input.picture.size(), analysed, kind, finish);
  });
  const StageCache::Drawn key(
      analysed, kind == SceneKind::kPhoto && options.sketch.background == Background::kDrawn);
  const Scene& drawn =
      stages.drawn.get(key, [&] { return key.second ? with_background(scene) : scene; });
  const Estimate& estimated = stages.estimate.get({key, tuning}, [&] {
    return estimate(synthesiser, scene, drawn, tuning, progress.part(0.6, 0.7));
  });

  Conversion conversion{placed.first, scene, matte.empty()};
  if (!input.selection.empty() && !options.faces.aligned)
    conversion.left_out = not_drawn(cache.heads(input, options.faces).faces, conversion.eyes());
  if (to_photo) {
    conversion.renderer = photo_renderer(scene, estimated, model, options.detail, options.photo);
    return conversion;
  }
  progress.report(0.7, _("Planning the strokes"));
  if (!model.preset().strokes) options.sketch.strokes = 0;
  conversion.drawing = stages.drawing.get({key, tuning, options.sketch, options.detail}, [&] {
    return std::make_shared<const Drawing>(
        drawing_of(drawn, estimated, model, options, key, stages, finish));
  });
  conversion.renderer = sketch_renderer(estimated, conversion.drawing, options.sketch);
  return conversion;
}

void check_options(const Synthesiser& synthesiser, ConvertOptions options) {
  validate(option_table(options));
  if (synthesiser.direction() == Direction::kToPhoto) {
    if (!options.photo.describes() || synthesiser.model().preset().isolates_subject) return;
    throw Error(Fault::kUsage, _("A description needs a style of the method “best”."));
  }
  check_print_size(options.page);
  marks_to_copy(synthesiser.model(), options.sketch);
}

Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress) {
  StageCache unused;
  return convert(input, synthesiser, options, progress, unused);
}

const Heads& StageCache::heads(const Input& input, const FaceChoice& choice) {
  const Heads& plain = found.get(true, [&] { return find_heads(input.picture); });
  return corrected.get({choice.eyes, choice.false_faces},
                       [&] { return corrected_heads(input.picture, plain, choice); });
}

// A reduced view is drawn no smaller than the coarse sheet, which would otherwise alias.
Layers Conversion::render(const View& view, const Progress& progress) const {
  const Layout& layout = scene.layout;
  const View upright{layout.turn(view.region), Turn{layout.turn.quarters, view.size}.turned_size()};
  Layers layers = render_view(renderer, layout.picture,
                              static_cast<double>(layout.coarse.width) / layout.picture.width,
                              upright, progress);
  for (Layer& layer : layers) layer.pixels = layout.turn.back()(layer.pixels);
  return layers;
}

Layers Conversion::render(const Progress& progress) const {
  const cv::Size size = scene.layout.turn.size;
  return render({{{}, size}, size}, progress);
}

std::vector<cv::Mat> Conversion::pictures(bool with_layers, const Progress& progress) const {
  Conversion copy = *this;
  copy.renderer = merged(renderer, [=](const Layers& layers) {
    Layers files = with_layers ? as_files(layers) : Layers();
    files.push_back({kInitialLayer, flatten(layers)});
    return files;
  });
  std::vector<cv::Mat> all;
  for (const Layer& file : copy.render(progress)) all.push_back(file.pixels);
  return all;
}

cv::Mat1b Conversion::matte() const {
  return scene.layout.turn.back()(resized(scene.mask, scene.layout.picture));
}

cv::Mat1b Conversion::mask_of(Region region) const {
  if (scene.regions.empty()) return cv::Mat1b::zeros(page.size);
  const cv::Mat1b part =
      blurred(cv::Mat1b(scene.regions == region), 1.5).mul(scene.mask, 1.0 / 255);
  return scene.layout.turn.back()(resized(part, scene.layout.picture));
}

std::vector<Path> Conversion::contours() const {
  std::vector<Path> paths;
  if (!drawing) return paths;
  const cv::Matx23d page_from_sheet = drawing->to_page(scene.layout.turn);
  for (const Stroke& stroke : drawing->contours) {
    Path& path = paths.emplace_back();
    for (const StrokePoint& point : stroke.points)
      path.push_back(transformed(page_from_sheet, point.at));
  }
  return paths;
}

std::vector<Eyes> Conversion::eyes() const {
  std::vector<Eyes> all;
  for (const Face& face : scene.layout.source_faces())
    all.push_back(transformed(inverted(page.from_picture()), face.eyes));
  return all;
}

std::string Conversion::note() const {
  return shows_nobody ? _("No person was found, so the whole picture is drawn.") : "";
}

std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options) {
  if (direction == Direction::kToSketch) return sketch_layers(options.sketch);
  if (options.photo.caption) return {kInitialLayer, kDetailLayer, kCaptionLayer};
  return {kInitialLayer, kDetailLayer};
}

}  // namespace facesketch
