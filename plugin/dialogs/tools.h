// SPDX-License-Identifier: GPL-3.0-or-later
// What the pointer does in the preview, and its effect on the options. Places are the source's.
#pragma once

#include "core/convert/convert_options.h"
#include "plugin/call/settings.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

struct Tool {
  enum class Kind { kFaces, kGaze, kPage, kBrush };
  Kind kind = Kind::kFaces;
  Brush brush = Brush::kKeep;

  // Translated, for the line below the preview. `heads` is how many were found.
  [[nodiscard]] std::string advice(size_t heads, bool one_picked) const;
};

// The other brushes act on a sketch's marks.
inline bool corrects_outline(Brush brush) {
  return brush == Brush::kKeep || brush == Brush::kRemove;
}
inline bool corrects_parts(Brush brush) {
  return brush == Brush::kSkin || brush == Brush::kHair || brush == Brush::kCloth;
}

// A list of the tools, the size of the brush in screen pixels, and Undo.
GtkWidget* tool_row(Settings& settings, ConvertOptions& options, Direction direction,
                    const std::function<void(Tool)>& chosen,
                    const std::function<void(double)>& resized);

// Corrects the face that is there among the `heads`, or adds one.
void place_eyes(const Eyes& eyes, const std::vector<Eyes>& heads, FaceChoice& choice);

void place_irises(const Eyes& irises, FaceChoice& choice);

// A click picks one of the heads; with Shift it leaves that one out, and with Ctrl it is no face.
void click_head(size_t index, unsigned modifiers, const std::vector<Eyes>& heads,
                FaceChoice& choice);

// `by` is in shares of the page.
void move_sitter(cv::Point2d by, double factor, PageOptions& page);

}  // namespace facesketch::plugin
