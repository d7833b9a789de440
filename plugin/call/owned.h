// SPDX-License-Identifier: GPL-3.0-or-later
// Ownership of what libgimp and GLib hand out.
#pragma once

#include <memory>

#include "compat.h"

namespace facesketch::plugin {

struct Unref {
  void operator()(void* object) const { g_object_unref(object); }
};

// One reference to a GObject.
template <typename Object>
using Owned = std::unique_ptr<Object, Unref>;

struct FreeParasite {
  void operator()(GimpParasite* parasite) const { gimp_parasite_free(parasite); }
};

using OwnedParasite = std::unique_ptr<GimpParasite, FreeParasite>;

inline OwnedParasite text_parasite(const std::string& name, guint32 flags,
                                   const std::string& text) {
  return OwnedParasite(gimp_parasite_new(name.c_str(), flags, text.size(), text.data()));
}

// Empty if the item has no such parasite.
inline std::string text_attached(Item item, const char* name) {
  const OwnedParasite parasite(gimp_item_get_parasite(item, name));
  return parasite ? parasite_text(parasite.get()) : "";
}

// It is saved with the image, and undone with it.
inline void attach_text(Item item, const char* name, const std::string& text) {
  gimp_item_attach_parasite(
      item, text_parasite(name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, text).get());
}

inline std::string name_of(Item item) {
  g_autofree char* name = gimp_item_get_name(item);
  return name != nullptr ? name : "";
}

// Calls `Release` on an image when it goes out of scope.
template <gboolean (*Release)(Image)>
class ImageGuard {
 public:
  explicit ImageGuard(Image image) : image_(image) {}
  ~ImageGuard() { Release(image_); }
  ImageGuard(const ImageGuard&) = delete;
  ImageGuard& operator=(const ImageGuard&) = delete;

  [[nodiscard]] Image get() const { return image_; }

 private:
  Image image_;
};

// An image that is never shown.
class ScratchImage : public ImageGuard<gimp_image_delete> {
 public:
  ScratchImage(cv::Size size, GimpImageBaseType type, GimpPrecision precision)
      : ImageGuard(gimp_image_new_with_precision(size.width, size.height, type, precision)) {
    gimp_image_undo_disable(get());
  }
};

// What is done to the image while this lives is undone in one step.
class UndoStep : public ImageGuard<gimp_image_undo_group_end> {
 public:
  explicit UndoStep(Image image) : ImageGuard(image) { gimp_image_undo_group_start(image); }
};

}  // namespace facesketch::plugin
