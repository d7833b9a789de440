// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch info.
#include <algorithm>

#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/model_file.h"
#include "core/search/index_file.h"

namespace facesketch::cli {
namespace {

void print_fact(const std::string& name, const std::string& value) {
  print(format("%-12s%s\n", (name + ":").c_str(), printable(value).c_str()));
}

void print_model(const Model& model) {
  Method method = model.method;
  Parameters parameters = model.parameters;
  print_fact("model", model.name);
  print_fact("checksum", model.checksum);
  print_fact("pairs", std::to_string(model.lone_drawings > 0 ? 0 : model.pairs));
  print_fact("drawings",
             model.specimen.empty()
                 ? _("none")
                 : format(_("it holds %d, and draws with their marks"), model.specimen.drawings));
  print_fact("medium", model.strokes.medium);
  print_fact("corrected", model.to_sketch.correction.empty() ? _("no") : _("yes"));
  print_fact("shareable", !model.holds_pictures()
                              ? _("yes: it holds no picture of any person")
                              : _("no: it holds pictures of the people it was trained on"));
  print_fact("frame", format("%dx%d", model.frame.size.width, model.frame.size.height));
  print_fact("eyes", eyes_text(model.frame.eyes));
  for (const Option& option : OptionTable{method_option(method)} + option_table(parameters)) {
    if (option.kind() == OptionKind::kNumber) {
      print_fact(option.name, number_text(static_cast<float>(std::get<double>(option.value()))));
    } else {
      print_fact(option.name, value_text(option.value()));
    }
  }
}

void print_index(const std::filesystem::path& file) {
  const Index index = open_index(file);
  const auto skipped = [](const IndexEntry& entry) { return entry.eyes.empty(); };
  const auto skips = std::ranges::count_if(index.entries, skipped);
  print_fact("index", file.stem().string());
  print_fact("checksum", index.checksum);
  print_fact("model", index.origin.model_name);
  print_fact("model sum", index.origin.model_checksum);
  print_fact("matcher", matcher_name(index.origin.options.matcher));
  print_fact("made by", index.origin.recipe == descriptor_recipe(index.origin.options.matcher)
                            ? index.origin.recipe
                            : _("another version: index the photos again"));
  print_fact("aligned", index.origin.options.aligned ? _("yes") : _("no"));
  print_fact("faces", std::to_string(index.faces));
  print_fact("pictures", std::to_string(std::ssize(index.entries) - skips));
  print_fact("skipped", std::to_string(skips));
  for (const IndexEntry& entry : index.entries) {
    if (skipped(entry)) print("  " + printable(entry.reason) + "\n");
  }
}

}  // namespace

Exit run_info(const Invocation& invocation) {
  const std::vector<std::filesystem::path> files = invocation.parse({});
  if (files.size() > 1) throw Error(Fault::kUsage, _("Name one file."));
  if (is_index(files.front())) {
    print_index(files.front());
  } else {
    print_model(read_model(files.front()));
  }
  return Exit::kDone;
}

}  // namespace facesketch::cli
