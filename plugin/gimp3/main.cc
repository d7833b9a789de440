// SPDX-License-Identifier: GPL-3.0-or-later
// The adapter for GIMP 3: named arguments, with settings and presets kept by GIMP.
#include "core/base/installation.h"
#include "core/base/text.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/toolkit.h"
#include "plugin/procedures/procedures.h"

namespace facesketch::plugin {
namespace {

// Numbers are declared without their limits and choices as plain strings. Otherwise Python and
// Script-Fu would put the default in place of a wrong value, where the option refuses it.
void add_argument(GimpProcedure* procedure, const Option& option) {
  const char* label = _(option.label);
  const std::string help = argument_help(option);
  const auto flags = static_cast<GParamFlags>(
      G_PARAM_READWRITE |
      (option.lifetime == Lifetime::kRemembered ? 0 : GIMP_PARAM_DONT_SERIALIZE));
  const OptionValue initial = option.default_value();
  if (const bool* flag = std::get_if<bool>(&initial)) {
    gimp_procedure_add_boolean_argument(procedure, option.name, label, help.c_str(),
                                        static_cast<gboolean>(*flag), flags);
  } else if (const int* whole = std::get_if<int>(&initial)) {
    gimp_procedure_add_int_argument(procedure, option.name, label, help.c_str(), G_MININT, G_MAXINT,
                                    *whole, flags);
  } else if (const double* number = std::get_if<double>(&initial)) {
    gimp_procedure_add_double_argument(procedure, option.name, label, help.c_str(), -G_MAXDOUBLE,
                                       G_MAXDOUBLE, *number, flags);
  } else {
    gimp_procedure_add_string_argument(procedure, option.name, label, help.c_str(),
                                       value_text(initial).c_str(), flags);
  }
}

void add_return_value(GimpProcedure* procedure, const Returned& returned) {
  const char* name = returned.name;
  const char* help = _(returned.help);
  if (std::holds_alternative<LayerValue>(returned.type)) {
    gimp_procedure_add_layer_return_value(procedure, name, name, help, FALSE, G_PARAM_READWRITE);
  } else if (std::holds_alternative<int>(returned.type)) {
    gimp_procedure_add_int_return_value(procedure, name, name, help, 0, G_MAXINT, 0,
                                        G_PARAM_READWRITE);
  } else if (std::holds_alternative<std::string>(returned.type)) {
    gimp_procedure_add_string_return_value(procedure, name, name, help, "", G_PARAM_READWRITE);
  } else if (std::holds_alternative<std::vector<double>>(returned.type)) {
    gimp_procedure_add_double_array_return_value(procedure, name, name, help, G_PARAM_READWRITE);
  } else {
    gimp_procedure_add_string_array_return_value(procedure, name, name, help, G_PARAM_READWRITE);
  }
}

void set_return_value(GValue* target, const Value& value) {
  if (const auto* layer = std::get_if<LayerValue>(&value)) {
    g_value_set_object(target, static_cast<GimpLayer*>(layer->layer));
  } else if (const int* number = std::get_if<int>(&value)) {
    g_value_set_int(target, *number);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    g_value_set_string(target, text->c_str());
  } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
    gimp_value_set_double_array(target, numbers->data(), numbers->size());
  } else {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (const std::string& entry : std::get<std::vector<std::string>>(value)) {
      g_strv_builder_add(list, entry.c_str());
    }
    g_value_take_boxed(target, g_strv_builder_end(list));
  }
}

OptionValue configured(GimpProcedureConfig* config, const Option& option) {
  g_auto(GValue) value = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(config), option.name, &value);
  if (G_VALUE_HOLDS_BOOLEAN(&value)) return g_value_get_boolean(&value) != FALSE;
  if (G_VALUE_HOLDS_INT(&value)) return g_value_get_int(&value);
  if (G_VALUE_HOLDS_DOUBLE(&value)) return g_value_get_double(&value);
  const char* text = g_value_get_string(&value);
  return std::string(text != nullptr ? text : "");
}

void read_config(GimpProcedureConfig* config, const OptionTable& table) {
  for (const Option& option : table) option.set(configured(config, option));
}

void write_config(GimpProcedureConfig* config, const OptionTable& table) {
  for (const Option& option : table) {
    std::visit(
        [&]<typename Held>(const Held& value) {
          if constexpr (std::is_same_v<Held, std::string>) {
            g_object_set(config, option.name, value.c_str(), nullptr);
          } else {
            g_object_set(config, option.name, value, nullptr);
          }
        },
        option.value());
  }
}

// The dialog's Reset and its saved settings work on `config`, so the two are kept alike.
GtkWidget* new_dialog(GimpProcedureConfig* config, Settings& settings, const char* title,
                      const char* ok_label) {
  gimp_ui_init(kProgram);
  write_config(config, settings.table());
  GtkWidget* dialog =
      gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config), config, title);
  gimp_procedure_dialog_set_ok_label(GIMP_PROCEDURE_DIALOG(dialog), ok_label);
  const gulong reader = on(config, "notify", [config, &settings] {
    read_config(config, settings.table());
    settings.changed();
  });
  settings.watch([config, reader, &settings] {
    g_signal_handler_block(config, reader);
    write_config(config, settings.table());
    g_signal_handler_unblock(config, reader);
  });
  on(dialog, "unrealize", [config, reader] { g_signal_handler_disconnect(config, reader); });
  return dialog;
}

// After a dialog, libgimp attaches the settings to the image, from where the paths in them would
// get into the XCF. It does so once the procedure has returned, and then releases `config`.
void keep_settings_out_of(GimpImage* image, GimpProcedureConfig* config) {
  const auto detach = [](gpointer data, GObject* released) {
    auto* attached_to = static_cast<GimpImage*>(data);
    if (gimp_image_is_valid(attached_to) == FALSE) return;
    gimp_image_detach_parasite(attached_to,
                               format("%s-last", G_OBJECT_TYPE_NAME(released)).c_str());
  };
  g_object_weak_ref(G_OBJECT(config), detach, image);
}

GimpValueArray* run_on_layer(GimpProcedure* procedure, GimpRunMode mode, GimpImage* image,
                             GimpDrawable** drawables, GimpProcedureConfig* config,
                             gpointer /*data*/) {
  gegl_init(nullptr, nullptr);
  if (mode == GIMP_RUN_INTERACTIVE && image != nullptr) keep_settings_out_of(image, config);
  std::vector<Value> values;
  const Outcome outcome = attempt([&] {
    const std::unique_ptr<Run> run = find_procedure(gimp_procedure_get_name(procedure)).new_run();
    Settings settings(run->arguments() + run->options());
    read_config(config, settings.table());
    Call call{mode, image, {}, settings, std::bind_front(new_dialog, config, std::ref(settings))};
    for (; drawables != nullptr && *drawables != nullptr; ++drawables) {
      call.drawables.emplace_back(*drawables);
    }
    values = run->execute(call);
  });
  GError* error = outcome.message.empty()
                      ? nullptr
                      : g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, outcome.message.c_str());
  GimpValueArray* returned = gimp_procedure_new_return_values(procedure, outcome.status, error);
  int index = 1;
  for (const Value& value : values) {
    set_return_value(gimp_value_array_index(returned, index++), value);
  }
  return returned;
}

GimpValueArray* run_on_files(GimpProcedure* procedure, GimpProcedureConfig* config, gpointer data) {
  GimpRunMode mode = GIMP_RUN_NONINTERACTIVE;
  g_object_get(config, "run-mode", &mode, nullptr);
  return run_on_layer(procedure, mode, nullptr, nullptr, config, data);
}

GimpProcedure* create_procedure(GimpPlugIn* plug_in, const char* name) {
  const Procedure& ours = find_procedure(name);
  GimpProcedure* procedure = nullptr;
  if (ours.works_on_layer) {
    procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_on_layer,
                                         nullptr, nullptr);
    gimp_procedure_set_image_types(procedure, kImageTypes);
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  } else {
    procedure = gimp_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_on_files, nullptr,
                                   nullptr);
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
    gimp_procedure_add_enum_argument(procedure, "run-mode", "Run mode", _("The run mode"),
                                     GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE,
                                     G_PARAM_READWRITE);
  }
  gimp_procedure_set_menu_label(procedure, _(ours.menu_label));
  gimp_procedure_add_menu_path(procedure, kMenu);
  gimp_procedure_set_documentation(procedure, _(ours.blurb), _(ours.help), nullptr);
  gimp_procedure_set_attribution(procedure, kAuthors, kCopyright, FACESKETCH_VERSION);
  const std::unique_ptr<Run> run = ours.new_run();
  for (const Option& option : run->arguments() + run->options()) add_argument(procedure, option);
  for (const Returned& returned : ours.returns) add_return_value(procedure, returned);
  return procedure;
}

GList* query_procedures(GimpPlugIn* /*plug_in*/) {
  GList* names = nullptr;
  for (const Procedure& procedure : procedures()) {
    names = g_list_append(names, g_strdup(procedure.name));
  }
  return names;
}

void init_class(gpointer type_class, gpointer /*data*/) {
  GimpPlugInClass* plug_in = GIMP_PLUG_IN_CLASS(type_class);
  plug_in->query_procedures = query_procedures;
  plug_in->create_procedure = create_procedure;
  // libgimp would look for catalogues only beside the plug-in; start_program knows where.
  plug_in->set_i18n = [](GimpPlugIn*, const char*, char**, char**) -> gboolean { return FALSE; };
}

}  // namespace
}  // namespace facesketch::plugin

int main(int argc, char** argv) {
  facesketch::start_program(argv[0]);
  const GType type = g_type_register_static_simple(
      GIMP_TYPE_PLUG_IN, "FacesketchPlugIn", sizeof(GimpPlugInClass),
      facesketch::plugin::init_class, sizeof(GimpPlugIn), nullptr, GTypeFlags{});
  return gimp_main(type, argc, argv);
}
