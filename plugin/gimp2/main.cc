// SPDX-License-Identifier: GPL-3.0-or-later
// The adapter for GIMP 2.10: positional arguments, and settings kept in files of our own.
#include <deque>
#include <filesystem>
#include <span>

#include "core/base/installation.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/procedures/procedures.h"

namespace facesketch::plugin {
namespace {

// libgimp wants texts as char*, and reads them after they are handed over.
char* kept(std::string text) {
  static std::deque<std::string> texts;
  return texts.emplace_back(std::move(text)).data();
}

GimpParamDef parameter(GimpPDBArgType type, std::string name, std::string help) {
  return {type, kept(std::move(name)), kept(std::move(help))};
}

std::string options_help(const OptionTable& options) {
  std::string help = "Options as on the command line, or \"\" for the defaults:";
  for (const Option& option : options) {
    help += format("\n--%s: %s", option.name, argument_help(option).c_str());
  }
  return help;
}

std::vector<GimpParamDef> parameters_of(const Procedure& procedure) {
  std::vector<GimpParamDef> list = {
      parameter(GIMP_PDB_INT32, "run-mode",
                "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), "
                "RUN-WITH-LAST-VALS (2) }")};
  if (procedure.works_on_layer) {
    list.push_back(parameter(GIMP_PDB_IMAGE, "image", "The image, RGB or greyscale"));
    list.push_back(parameter(GIMP_PDB_DRAWABLE, "drawable", "The layer or group to read"));
  }
  const std::unique_ptr<Run> run = procedure.new_run();
  for (const Option& argument : run->arguments()) {
    list.push_back(parameter(GIMP_PDB_STRING, argument.name, argument_help(argument)));
  }
  list.push_back(parameter(GIMP_PDB_STRING, "options", options_help(run->options())));
  return list;
}

// A value as GIMP 2.10 returns it: an array comes after its length. Arrays point into `value`.
std::vector<GimpParam> as_params(Value& value) {
  const auto whole = [](GimpPDBArgType type, auto number) {
    return GimpParam{type, {.d_int32 = static_cast<gint32>(number)}};
  };
  if (const auto* layer = std::get_if<LayerValue>(&value)) {
    return {whole(GIMP_PDB_LAYER, layer->layer)};
  }
  if (const int* number = std::get_if<int>(&value)) return {whole(GIMP_PDB_INT32, *number)};
  if (auto* text = std::get_if<std::string>(&value)) {
    return {{GIMP_PDB_STRING, {.d_string = text->data()}}};
  }
  if (auto* numbers = std::get_if<std::vector<double>>(&value)) {
    return {whole(GIMP_PDB_INT32, numbers->size()),
            {GIMP_PDB_FLOATARRAY, {.d_floatarray = numbers->data()}}};
  }
  static std::deque<std::vector<char*>> lists;
  std::vector<char*>& list = lists.emplace_back();
  for (std::string& text : std::get<std::vector<std::string>>(value)) list.push_back(text.data());
  return {whole(GIMP_PDB_INT32, list.size()),
          {GIMP_PDB_STRINGARRAY, {.d_stringarray = list.data()}}};
}

std::vector<GimpParamDef> returns_of(const Procedure& procedure) {
  std::vector<GimpParamDef> list;
  for (Returned returned : procedure.returns) {
    const std::vector<GimpParam> params = as_params(returned.type);
    if (params.size() > 1) {
      list.push_back(parameter(GIMP_PDB_INT32, format("num-%s", returned.name),
                               format("The number of %s", returned.name)));
    }
    list.push_back(parameter(params.back().type, returned.name, returned.help));
  }
  return list;
}

void query() {
  // GIMP 2.10 translates the menu itself, from our catalogues.
  gimp_plugin_domain_register(GETTEXT_PACKAGE, bindtextdomain(GETTEXT_PACKAGE, nullptr));
  for (const Procedure& procedure : procedures()) {
    const std::vector<GimpParamDef> parameters = parameters_of(procedure);
    const std::vector<GimpParamDef> returns = returns_of(procedure);
    gimp_install_procedure(procedure.name, procedure.blurb, _(procedure.help), kAuthors, kCopyright,
                           FACESKETCH_VERSION, procedure.menu_label,
                           procedure.works_on_layer ? kImageTypes : nullptr, GIMP_PLUGIN,
                           static_cast<int>(parameters.size()), static_cast<int>(returns.size()),
                           parameters.data(), returns.data());
    gimp_plugin_menu_register(procedure.name, kMenu);
  }
}

void reset(const OptionTable& table) {
  for (const Option& option : table) option.set(option.default_value());
}

std::filesystem::path settings_file(const Procedure& procedure) {
  return std::filesystem::path(gimp_directory()) / "plug-in-settings" / procedure.name;
}

void recall_settings(const Procedure& procedure, const OptionTable& table) {
  g_autofree char* text = nullptr;
  if (g_file_get_contents(settings_file(procedure).string().c_str(), &text, nullptr, nullptr) ==
      FALSE) {
    return;
  }
  // A damaged file must not keep the dialog from opening.
  if (attempt([&] { parse_options(table, text); }).status != GIMP_PDB_SUCCESS) reset(table);
}

void remember_settings(const Procedure& procedure, OptionTable table) {
  std::erase_if(table,
                [](const Option& option) { return option.lifetime != Lifetime::kRemembered; });
  const Outcome outcome = attempt([&] {
    prepare_folder(settings_file(procedure).parent_path());
    write_file(settings_file(procedure), options_text(table));
  });
  if (outcome.status != GIMP_PDB_SUCCESS) gimp_message(outcome.message.c_str());
}

GtkWidget* new_dialog(const Settings& settings, const char* title, const char* ok_label) {
  constexpr int kReset = 1;
  gimp_ui_init(kProgram, FALSE);
  GtkWidget* dialog = gimp_dialog_new(title, kProgram, nullptr, GtkDialogFlags{}, nullptr, nullptr,
                                      _("_Reset"), kReset, _("_Cancel"), GTK_RESPONSE_CANCEL,
                                      ok_label, GTK_RESPONSE_OK, nullptr);
  gtk_dialog_set_alternative_button_order(GTK_DIALOG(dialog), kReset, GTK_RESPONSE_OK,
                                          GTK_RESPONSE_CANCEL, -1);
  gimp_window_set_transient(GTK_WINDOW(dialog));
  on(gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), kReset), "clicked", [&settings] {
    reset(settings.table());
    settings.changed();
  });
  return dialog;
}

// Script-Fu checks the number of arguments, but GIMP itself passes on whatever it is given. With a
// dialog, or the last values, the texts are not needed.
void check_arguments(const Procedure& procedure, std::span<const GimpParam> given) {
  const std::vector<GimpParamDef> declared = parameters_of(procedure);
  const bool unattended = given.empty() || given[0].data.d_int32 == GIMP_RUN_NONINTERACTIVE;
  const size_t needed = unattended ? declared.size() : (procedure.works_on_layer ? 3 : 1);
  if (given.size() >= needed) return;
  throw Error(Fault::kUsage,
              format(_("“%s” takes %d arguments, but was given %d."), procedure.name,
                     static_cast<int>(declared.size()), static_cast<int>(given.size())));
}

std::vector<Value> call(const Procedure& procedure, std::span<const GimpParam> given) {
  check_arguments(procedure, given);
  const GimpParam* parameters = given.data();
  const std::unique_ptr<Run> run = procedure.new_run();
  Settings settings(run->arguments() + run->options());
  Call call{static_cast<GimpRunMode>((parameters++)->data.d_int32),
            -1,
            {},
            settings,
            std::bind_front(new_dialog, std::cref(settings))};
  if (procedure.works_on_layer) {
    call.image = (parameters++)->data.d_image;
    call.drawables = {(parameters++)->data.d_drawable};
  }
  if (call.mode == GIMP_RUN_NONINTERACTIVE) {
    const auto next_text = [&] {
      const char* text = (parameters++)->data.d_string;
      return std::string(text != nullptr ? text : "");
    };
    for (const Option& argument : run->arguments()) argument.set_text(next_text());
    parse_options(run->options(), next_text());
  } else {
    recall_settings(procedure, settings.table());
  }
  std::vector<Value> values = run->execute(call);
  if (call.mode != GIMP_RUN_NONINTERACTIVE) remember_settings(procedure, settings.table());
  return values;
}

void run(const char* name, int count, const GimpParam* parameters, int* returned_count,
         GimpParam** returned) {
  static std::vector<Value> values;
  static std::vector<GimpParam> params;
  gegl_init(nullptr, nullptr);
  const Procedure& procedure = find_procedure(name);
  const Outcome outcome = attempt([&] {
    values = call(procedure, {parameters, static_cast<size_t>(count)});
  });
  params = {{GIMP_PDB_STATUS, {.d_status = outcome.status}}};
  if (!outcome.message.empty()) {
    // GIMP would fill a short list up with the declared values, take the message for the length of
    // the array after it, and hang or crash.
    values.assign(returns_of(procedure).size(), 0);
    values.front() = outcome.message;
  }
  for (Value& value : values) std::ranges::copy(as_params(value), std::back_inserter(params));
  *returned_count = static_cast<int>(params.size());
  *returned = params.data();
}

}  // namespace
}  // namespace facesketch::plugin

int main(int argc, char** argv) {
  static const GimpPlugInInfo info = {nullptr, nullptr, facesketch::plugin::query,
                                      facesketch::plugin::run};
  facesketch::start_program(argv[0]);
  return gimp_main(&info, argc, argv);
}
