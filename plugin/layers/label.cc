// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/label.h"

#include "core/base/text.h"
#include "plugin/call/owned.h"

namespace facesketch::plugin {
namespace {

constexpr const char* kCommentParasite = "gimp-comment";  // it includes the closing zero

// WebP and some other formats have no comment, but keep these tags. What they said follows the
// label.
void describe(Image image, const std::string& label) {
  const Owned<GimpMetadata> own(gimp_image_get_metadata(image));
  g_autofree char* text = own ? gimp_metadata_serialize(own.get()) : nullptr;
  std::string xml = text != nullptr ? text : "<metadata></metadata>";
  if (xml.find(label) != std::string::npos) return;
  for (const char* name : {"Exif.Image.ImageDescription", "Xmp.dc.source"}) {
    const std::string tag = format(R"(<tag name="%s">)", name);
    const size_t found = xml.find(tag);
    if (found != std::string::npos) xml.insert(found + tag.size(), label + " ");
    if (found == std::string::npos) xml.insert(xml.rfind("</metadata>"), tag + label + "</tag>");
  }
  gimp_image_set_metadata(image, Owned<GimpMetadata>(gimp_metadata_deserialize(xml.c_str())).get());
}

}  // namespace

std::string comment_of(Image image) {
  const OwnedParasite own(gimp_image_get_parasite(image, kCommentParasite));
  std::string comment = own ? parasite_text(own.get()) : "";
  std::erase(comment, '\0');
  return comment;
}

void label_image(Image image, const char* label) {
  describe(image, label);
  std::string comment = comment_of(image);
  if (comment.find(label) != std::string::npos) return;
  comment = label + std::string(comment.empty() ? "" : "\n") + comment + '\0';
  gimp_image_attach_parasite(
      image,
      text_parasite(kCommentParasite, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, comment)
          .get());
}

}  // namespace facesketch::plugin
