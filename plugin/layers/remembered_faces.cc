// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/remembered_faces.h"

#include "core/base/text.h"
#include "plugin/call/owned.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

std::string faces_parasite(const Call& call, const char* option) {
  return format("facesketch-%s-of-layer-%d", option, id_of(source_layer(call)));
}

OptionTable face_options(const Call& call) {
  OptionTable table = call.settings.table();
  std::erase_if(table,
                [](const Option& option) { return option.lifetime != Lifetime::kOnePicture; });
  return table;
}

}  // namespace

void remember_faces(const Call& call) {
  for (const Option& option : face_options(call)) {
    gimp_attach_parasite(
        text_parasite(faces_parasite(call, option.name), 0, value_text(option.value())).get());
  }
}

void recall_faces(const Call& call) {
  for (const Option& option : face_options(call)) {
    const OwnedParasite kept(gimp_get_parasite(faces_parasite(call, option.name).c_str()));
    option.set_text(kept ? parasite_text(kept.get()) : value_text(option.default_value()));
  }
}

}  // namespace facesketch::plugin
