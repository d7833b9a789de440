// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/option.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

Error refusal(const Option& option, const std::string& value) {
  return {Fault::kUsage, format(_("The option “%s” must be %s, not “%s”."), option.name,
                                option.rule().c_str(), printable(value).c_str())};
}

double as_number(const OptionValue& value) {
  if (const int* whole = std::get_if<int>(&value)) return *whole;
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? *number : NAN;
}

Range widened(Range range, double value) {
  return {std::min(range.min, value), std::max(range.max, value)};
}

// Turns what a field holds into what users see.
OptionValue shown(const Option& option, const OptionValue& held) {
  if (option.choices.empty()) return held;
  return std::string(option.choices.at(std::get<int>(held)).name);
}

std::vector<std::string> strings_of(char** list) {
  if (list == nullptr) return {};
  return {list, list + g_strv_length(list)};
}

// Where GOption puts what it finds. As file names, values reach us in their own encoding.
struct Found {
  Found() = default;
  Found(const Found&) = delete;
  Found& operator=(const Found&) = delete;
  ~Found() { g_strfreev(values); }

  GOptionEntry entry(const char* name, char letter, bool is_flag) {
    if (is_flag) return {name, letter, 0, G_OPTION_ARG_NONE, &flag, nullptr, nullptr};
    return {name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, &values, nullptr, nullptr};
  }

  gboolean flag = FALSE;
  char** values = nullptr;
};

}  // namespace

Field list_field(std::vector<std::string>& values) {
  return {std::string(), [] { return OptionValue(std::string()); },
          [&values](const OptionValue& value) { values.push_back(std::get<std::string>(value)); }};
}

OptionKind Option::kind() const {
  if (!choices.empty()) return OptionKind::kChoice;
  if (std::holds_alternative<bool>(field.initial)) return OptionKind::kFlag;
  if (std::holds_alternative<int>(field.initial)) return OptionKind::kInteger;
  return std::holds_alternative<double>(field.initial) ? OptionKind::kNumber : OptionKind::kText;
}

OptionValue Option::default_value() const { return shown(*this, field.initial); }

OptionValue Option::value() const { return shown(*this, field.get()); }

Range Option::argument_range() const { return widened(valid, as_number(field.initial)); }

Range Option::slider_range() const {
  return widened(slider.min < slider.max ? slider : valid, as_number(field.initial));
}

std::string Option::rule() const {
  if (kind() == OptionKind::kInteger) {
    return format(_("a whole number from %.0f to %.0f"), valid.min, valid.max);
  }
  if (kind() == OptionKind::kNumber) {
    return format(_("a number from %s to %s"), number_text(valid.min).c_str(),
                  number_text(valid.max).c_str());
  }
  const std::string names = joined(choices, ", ", std::mem_fn(&Choice::name));
  return names.empty() ? names : format(_("one of %s"), names.c_str());
}

void Option::set(const OptionValue& value) const {
  if (kind() == OptionKind::kChoice) {
    const auto found = std::ranges::find(choices, value_text(value), &Choice::name);
    if (found == choices.end()) throw refusal(*this, value_text(value));
    return field.set(static_cast<int>(found - choices.begin()));
  }
  if (kind() == OptionKind::kFlag || kind() == OptionKind::kText) return field.set(value);

  const double number = as_number(value);
  const bool whole = kind() == OptionKind::kInteger;
  const bool allowed =
      (number >= valid.min && number <= valid.max) || number == as_number(field.initial);
  if (!allowed || (whole && number != std::floor(number))) throw refusal(*this, value_text(value));
  field.set(whole ? OptionValue(static_cast<int>(number)) : OptionValue(number));
}

void Option::set_text(const std::string& text) const {
  if (kind() == OptionKind::kFlag) return set(text == value_text(true));
  if (kind() == OptionKind::kChoice || kind() == OptionKind::kText) return set(text);
  char* end = nullptr;
  const double number = g_ascii_strtod(text.c_str(), &end);
  if (*end == ',' && kind() == OptionKind::kNumber) {
    throw Error(Fault::kUsage,
                format(_("The option “%s” takes a decimal point, as in 1.5, not “%s”."), name,
                       printable(text).c_str()));
  }
  if (text.empty() || *end != '\0') throw refusal(*this, text);
  set(number);
}

OptionTable operator+(OptionTable first, const OptionTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string value_text(const OptionValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const int* whole = std::get_if<int>(&value)) return std::to_string(*whole);
  if (const double* number = std::get_if<double>(&value)) return number_text(*number);
  return std::get<std::string>(value);
}

bool has_option(const OptionTable& table, const std::string& name) {
  return std::ranges::find(table, name, &Option::name) != table.end();
}

const Option& find_option(const OptionTable& table, const std::string& name) {
  const auto found = std::ranges::find(table, name, &Option::name);
  if (found == table.end()) {
    throw Error(Fault::kUsage, format(_("There is no option “%s”."), printable(name).c_str()));
  }
  return *found;
}

void validate(const OptionTable& table) {
  for (const Option& option : table) {
    if (option.value() != option.default_value()) option.set(option.value());
  }
}

std::vector<std::string> parse_arguments(const OptionTable& table,
                                         const std::vector<std::string>& arguments) {
  std::vector<Found> found(table.size() + 1);
  std::vector<GOptionEntry> entries;
  for (size_t i = 0; i < table.size(); ++i) {
    const Option& option = table[i];
    entries.push_back(
        found[i].entry(option.name, option.letter, option.kind() == OptionKind::kFlag));
  }
  entries.push_back(found.back().entry(G_OPTION_REMAINING, 0, false));
  entries.emplace_back();

  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_add_main_entries(context, entries.data(), nullptr);
  g_autoptr(GStrvBuilder) line = g_strv_builder_new();
  g_strv_builder_add(line, "facesketch");
  for (const std::string& argument : arguments) g_strv_builder_add(line, argument.c_str());
  g_auto(GStrv) words = g_strv_builder_end(line);
  g_autoptr(GError) error = nullptr;
  if (g_option_context_parse_strv(context, &words, &error) == FALSE) {
    throw Error(Fault::kUsage, printable(error->message) + ".");
  }

  for (size_t i = 0; i < table.size(); ++i) {
    if (found[i].flag != FALSE) table[i].set(true);
    std::string given;
    for (const std::string& text : strings_of(found[i].values)) {
      given = table[i].repeats && !given.empty() ? given + ";" + text : text;
      table[i].set_text(given);
    }
  }
  return strings_of(found.back().values);
}

void parse_options(const OptionTable& table, const std::string& text) {
  g_auto(GStrv) words = nullptr;
  g_autoptr(GError) error = nullptr;
  if (g_shell_parse_argv(text.c_str(), nullptr, &words, &error) == FALSE &&
      error->code != G_SHELL_ERROR_EMPTY_STRING) {
    throw Error(Fault::kUsage, printable(error->message));
  }
  const std::vector<std::string> rest = parse_arguments(table, strings_of(words));
  if (!rest.empty()) {
    throw Error(Fault::kUsage, format(_("“%s” is not an option. Options start with two dashes."),
                                      printable(rest.front()).c_str()));
  }
}

std::string option_text(const Option& option) {
  if (option.kind() == OptionKind::kFlag) return format("--%s", option.name);
  const std::string text = value_text(option.value());
  const bool plain = !text.empty() &&
                     text.find_first_not_of(G_CSET_a_2_z G_CSET_DIGITS "+-.,") == std::string::npos;
  g_autofree char* quoted = g_shell_quote(text.c_str());
  return format("--%s %s", option.name, plain ? text.c_str() : quoted);
}

std::string options_text(const OptionTable& table) {
  OptionTable changed = table;
  std::erase_if(changed,
                [](const Option& option) { return option.value() == option.default_value(); });
  return joined(changed, " ", option_text);
}

}  // namespace facesketch
