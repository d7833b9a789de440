// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/help.h"

#include <sstream>

#include "core/base/text.h"

namespace facesketch::cli {
namespace {

constexpr size_t kWidth = 80;
constexpr size_t kCommandIndent = 11;
constexpr size_t kOptionIndent = 26;

// `term`, and from column `indent` on the wrapped `text`.
std::string entry(const std::string& term, const std::string& text, size_t indent) {
  std::string result = "  " + term;
  size_t column = result.size();
  bool first = true;
  std::istringstream words(text);
  for (std::string word; words >> word; first = false) {
    const size_t length = g_utf8_strlen(word.c_str(), -1);
    if (first ? column + 2 > indent : column + 1 + length > kWidth) {
      result += '\n';
      column = 0;
    }
    const size_t gap = column < indent ? indent - column : 1;
    result += std::string(gap, ' ') + word;
    column += gap + length;
  }
  return result + '\n';
}

std::string synopsis(const Option& option) {
  std::string flag = option.letter != 0 ? format("-%c, --%s", option.letter, option.name)
                                        : format("--%s", option.name);
  switch (option.kind()) {
    case OptionKind::kFlag:
      return flag;
    case OptionKind::kInteger:
      return flag + " N";
    case OptionKind::kNumber:
      return flag + " X";
    default:
      return flag + " " + (option.placeholder != nullptr ? option.placeholder : "NAME");
  }
}

std::string option_entry(const Option& option) {
  std::string text = _(option.help);
  if (!option.rule().empty()) {
    text = format(_("%s (%s; default %s)"), text.c_str(), option.rule().c_str(),
                  value_text(option.default_value()).c_str());
  }
  return entry(synopsis(option), text, kOptionIndent);
}

}  // namespace

std::string general_help(std::span<const Command> commands) {
  std::string text =
      format("%s facesketch COMMAND [OPTION...]\n\n%s\n\n%s\n", _("Usage:"),
             _("Turns photos of faces into drawings and back, and searches photos by sketch."),
             _("Commands:"));
  for (const Command& command : commands)
    text += entry(command.name, _(command.summary), kCommandIndent);
  return text + format("\n%s\n", _("“facesketch COMMAND --help” lists a command's options."));
}

std::string command_help(const Command& command, const OptionTable& table) {
  std::string usual;
  std::string advanced;
  for (const Option& option : table)
    (option.tier == Tier::kAdvanced ? advanced : usual) += option_entry(option);
  if (!advanced.empty()) usual += format("\n%s\n%s", _("Advanced options:"), advanced.c_str());
  return format("%s facesketch %s %s [OPTION...]\n\n%s\n\n%s\n%s", _("Usage:"), command.name,
                command.usage, _(command.summary), _("Options:"), usual.c_str());
}

}  // namespace facesketch::cli
