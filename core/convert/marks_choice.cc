// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/marks_choice.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/marks/medium.h"

namespace facesketch {

std::shared_ptr<const MarkLibrary> marks_to_copy(const Model& model, const SketchOptions& options) {
  const char* for_strokes = option_for_strokes(options);
  if (!options.like.empty() && for_strokes != nullptr) {
    throw Error(Fault::kUsage, format(_("The option “%s” cannot be used with “like”: the drawing "
                                        "decides what the marks are."),
                                      for_strokes));
  }
  if (!options.like.empty() && !model.preset().strokes) {
    throw Error(Fault::kUsage, _("The option “like” needs a style of the method “best”."));
  }
  if (options.like.empty() && (model.specimen.empty() || for_strokes != nullptr)) return nullptr;
  return library_for(model, options.like);
}

Hand hand_for(const Model& model, const SketchOptions& options, double detail) {
  if (!options.like.empty())
    return hand_of(marks_to_copy(model, options)->palette.style, Tones::kOurs, options, detail);
  return hand_of(model.strokes, model.holds_drawings() ? Tones::kArtists : Tones::kOurs, options,
                 detail);
}

bool applies(const Option& option, const SketchOptions& options, bool starter) {
  if (!options.like.empty()) return !needs_strokes(option);
  return std::string_view(option.name) != "freedom" || (!starter && options.medium == 0);
}

SketchOptions with_strokes(const Model& model, SketchOptions options) {
  const Medium* own = medium_named(model.strokes.medium);
  if (options.medium == 0 && own != nullptr) {
    options.medium = static_cast<int>(own - media().data()) + 1;
    if (!options.paper) options.paper = model.strokes.paper;
    if (!options.pigment && !own->local_colour) options.pigment = model.strokes.pigment;
  }
  return options;
}

}  // namespace facesketch
