// SPDX-License-Identifier: GPL-3.0-or-later
// A user option: its words and its rule, tied to the variable that it sets. Command-line flags,
// procedure arguments and dialogs are all made from tables of these.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

namespace facesketch {

enum class OptionKind { kFlag, kInteger, kNumber, kChoice, kText };

// A bool for a flag, an int, a double, and a string for a text or for the name of a choice.
using OptionValue = std::variant<bool, int, double, std::string>;

// Access to an option's variable, which must outlive it. An enum goes through as its int.
struct Field {
  OptionValue initial;
  std::function<OptionValue()> get;
  std::function<void(const OptionValue&)> set;
};

template <typename T>
Field field(T& variable, const T& initial = {}) {
  using Held = std::conditional_t<std::is_enum_v<T>, int,
                                  std::conditional_t<std::is_same_v<T, float>, double, T>>;
  return {static_cast<Held>(initial),
          [&variable] { return OptionValue(static_cast<Held>(variable)); },
          [&variable](const OptionValue& v) { variable = static_cast<T>(std::get<Held>(v)); }};
}

// A member, whose default is the one in its struct's declaration.
template <typename Struct, typename T>
Field field(Struct& options, T Struct::*member) {
  return field(options.*member, Struct{}.*member);
}

// A text option that may be repeated: each value is appended.
Field list_field(std::vector<std::string>& values);

struct Range {
  double min = 0;
  double max = 0;
};

struct Choice {
  const char* name;
  const char* label;
};

// Where a dialog puts an option's control. kOwn is for one that the dialog places itself, or omits.
enum class Tier { kMain, kMore, kOutput, kAdvanced, kOwn };

enum class TextKind { kPlain, kFile, kTable, kColour };

// For how long a value that was set in a dialog holds.
enum class Lifetime { kRemembered, kOnePicture, kOneRun };

// Labels and help are marked with N_(): pass them through _() to show them.
struct Option {
  const char* name;   // as in --name and #:name
  const char* label;  // with a mnemonic
  const char* help;
  Field field;
  Range valid{};                  // of a number; the default is allowed too, meaning "automatic"
  Range slider{};                 // the useful part of `valid`, if that is smaller
  std::vector<Choice> choices{};  // in the order of the enum
  const char* placeholder{};      // stands for a text in --help
  char letter{};                  // as in -o
  Tier tier = Tier::kMain;
  Lifetime lifetime = Lifetime::kRemembered;
  bool repeats{};  // a text that is given again is added, after a ";"
  TextKind text = TextKind::kPlain;
  std::vector<const char*> suggestions{};  // for a text
  bool needs_colour{};                     // it cannot be had in a greyscale image

  [[nodiscard]] OptionKind kind() const;
  [[nodiscard]] OptionValue default_value() const;
  [[nodiscard]] OptionValue value() const;

  // `valid` and `slider`, widened to hold the default.
  [[nodiscard]] Range argument_range() const;
  [[nodiscard]] Range slider_range() const;

  // What is allowed, such as "a number from 0 to 3"; empty for a flag or a text.
  [[nodiscard]] std::string rule() const;

  // These throw Fault::kUsage, naming the option, the value and the rule.
  void set(const OptionValue& value) const;
  void set_text(const std::string& text) const;
};

using OptionTable = std::vector<Option>;

OptionTable operator+(OptionTable first, const OptionTable& second);

// The same in every locale, and read back exactly by set_text.
std::string value_text(const OptionValue& value);

bool has_option(const OptionTable& table, const std::string& name);

// Throws Fault::kUsage if the table has no such option.
const Option& find_option(const OptionTable& table, const std::string& name);

// Throws Fault::kUsage if a variable holds what its option does not allow.
void validate(const OptionTable& table);

// Sets the options named in a command line, and returns its other arguments.
std::vector<std::string> parse_arguments(const OptionTable& table,
                                         const std::vector<std::string>& arguments);

// Sets the options in a string such as "--detail 1.5 --colour", quoted as for a shell.
void parse_options(const OptionTable& table, const std::string& text);

// One option with its value, as parse_options reads it.
std::string option_text(const Option& option);

// The options that differ from their defaults, as parse_options reads them.
std::string options_text(const OptionTable& table);

}  // namespace facesketch
