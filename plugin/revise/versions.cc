// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/versions.h"

#include <algorithm>

#include "core/base/labels.h"
#include "core/base/text.h"
#include "core/revise/morph.h"
#include "plugin/call/owned.h"
#include "plugin/layers/label.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {
namespace {

// On the group, the tattoo of its source; on each version, its record.
constexpr const char* kRevisionsParasite = "facesketch-revisions";
constexpr const char* kVersionParasite = "facesketch-version";

std::string tattoo_text(Item item) {
  return std::to_string(static_cast<guint32>(gimp_item_get_tattoo(item)));
}

Error too_many_versions() {
  return {Fault::kLimit, format(_("A history holds at most %d versions."), revise::kMostVersions)};
}

bool holds_versions(Item item) {
  return item != kNoItem && gimp_item_is_group(item) != FALSE &&
         !text_attached(item, kRevisionsParasite).empty();
}

std::vector<KeptVersion> versions_in(Image image, Item group,
                                     std::vector<std::string>* unreadable) {
  std::vector<KeptVersion> kept;
  if (group == kNoItem) return kept;
  for (const Item layer : layers_in(image, group)) {
    const std::string text = text_attached(layer, kVersionParasite);
    if (text.empty()) continue;
    try {
      kept.push_back({revise::parse_version(text), layer});
    } catch (const Error& error) {
      if (unreadable != nullptr) unreadable->push_back(name_of(layer) + ": " + error.what());
    }
    if (kept.size() > revise::kMostVersions) throw too_many_versions();
  }
  std::ranges::stable_sort(kept, {}, [](const KeptVersion& one) { return one.version.number; });
  return kept;
}

}  // namespace

Versions::Versions(const Call& call)
    : image_(call.image),
      mode_(call.mode),
      layer_(find_source(source_layer(call))),
      source_(read_source(image_, layer_, Selection::kHeeded)),
      source_hash_(pixels_sha256(source_.picture)),
      interview_({source_.picture, source_.alpha, source_.selection}) {}

Item Versions::find_source(Item item) {
  const Item group = holds_versions(item) ? item : Item(gimp_item_get_parent(item));
  if (!holds_versions(group)) return item;
  std::optional<KeptVersion> found;
  for (const KeptVersion& kept : versions_in(image_, group, nullptr)) {
    if (item == group ? gimp_item_get_visible(kept.layer) != FALSE : kept.layer == item)
      found = kept;
  }
  // What the artist has drawn on it would be lost by going back to the source.
  if (found && pixels_sha256(picture_of(found->layer)) != found->version.result_hash)
    return found->layer;
  if (!found && item != group) return item;
  const std::string tattoo = text_attached(group, kRevisionsParasite);
  for (const Item layer : all_layers(image_)) {
    if (layer == group || tattoo_text(layer) != tattoo) continue;
    if (found) given_ = found->version;
    return layer;
  }
  // Its source has been deleted.
  return item;
}

Item Versions::group() const {
  const std::string tattoo = tattoo_text(source_layer(image_, layer_));
  for (const Item layer : all_layers(image_)) {
    if (holds_versions(layer) && text_attached(layer, kRevisionsParasite) == tattoo) return layer;
  }
  return kNoItem;
}

std::vector<KeptVersion> Versions::list(std::vector<std::string>* unreadable) const {
  return versions_in(image_, group(), unreadable);
}

cv::Mat3b Versions::picture_of(Item layer) const {
  return read_source(image_, layer, Selection::kIgnored).picture;
}

void Versions::read_other_layers() {
  const Item source = source_layer(image_, layer_);
  std::vector<cv::Mat3b> others;
  for (const Item layer : layers_in(image_, gimp_item_get_parent(source))) {
    if (layer == source || holds_versions(layer) || gimp_item_get_visible(layer) == FALSE) continue;
    if (others.size() + 1 == revise::kMostMorphed) {
      throw Error(Fault::kLimit, format(_("At most %zu layers can be averaged. Hide some."),
                                        revise::kMostMorphed));
    }
    others.push_back(picture_of(layer));
  }
  interview_.set_others(std::move(others));
}

Item Versions::new_group_above_source() const {
  const Item source = source_layer(image_, layer_);
  const Item group = new_group(image_);
  gimp_item_set_name(group, mode_ == GIMP_RUN_INTERACTIVE ? _("Altered face") : "Altered face");
  attach_text(group, kRevisionsParasite, tattoo_text(source));
  insert_layer_above(image_, group, source);
  return group;
}

void Versions::keep(const revise::ReviseOptions& options, const revise::Seen& seen,
                    const Progress& progress) {
  progress.report(0, _("Revising"));
  const cv::Mat3b picture = interview_.picture(options);
  progress.report(0.6, _("Adding the layer"));
  const std::vector<KeptVersion> earlier = list();
  const int number = earlier.empty() ? 1 : earlier.back().version.number + 1;
  if (number > revise::kMostVersions) throw too_many_versions();
  // Some formats lose the image's comment, so the name says it too. Scripts get it in English.
  const char* name = options.alters() ? N_("Version %d (altered)") : N_("Version %d");

  const Item layer = new_layer(
      image_, format(mode_ == GIMP_RUN_INTERACTIVE ? _(name) : name, number).c_str(),
      {bounds_in_image(source_layer(image_, layer_)).tl(), picture.size()}, GIMP_LAYER_MODE_NORMAL);
  fill_layer(image_, layer, picture);

  const UndoStep step(image_);
  const Item parent = group() == kNoItem ? new_group_above_source() : group();
  for (const KeptVersion& kept : earlier) gimp_item_set_visible(kept.layer, FALSE);
  gimp_image_insert_layer(image_, layer, parent, 0);
  gimp_item_set_visible(parent, TRUE);
  attach_text(layer, kVersionParasite,
              revise::version_text({number, revise::time_now(), options, source_hash_,
                                    pixels_sha256(picture_of(layer)), seen}));
  if (options.alters()) label_image(image_, kAlteredLabel);
  if (mode_ != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
}

void Versions::save_record(const std::filesystem::path& file, const CaseOptions& about,
                           bool replace, const Progress& progress) const {
  revise::Record record{about, source_.name, source_.picture, {}, {}};
  const std::vector<KeptVersion> kept = list(&record.unreadable);
  for (const KeptVersion& one : kept) record.versions.push_back(one.version);
  record.picture_of = [&](size_t i) { return picture_of(kept[i].layer); };
  revise::write_record(file, record, replace, progress);
}

}  // namespace facesketch::plugin
