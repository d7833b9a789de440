// SPDX-License-Identifier: GPL-3.0-or-later
// Messages for people: translation with _() and N_(), and formatting.
#pragma once

#include <glib/gi18n-lib.h>

#include <array>
#include <charconv>
#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace facesketch {

// printf into a string. It follows the locale, so it is for messages and never for files.
std::string format(const char* pattern, ...) G_GNUC_PRINTF(1, 2);

// The shortest text that reads back as `number`, with a decimal point in every locale.
template <std::floating_point Number>
std::string number_text(Number number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

// Valid UTF-8 on one line: control characters, which could command a terminal or reorder what it
// shows, and bytes that are not UTF-8 are spelt out as \x1b or \u202e.
std::string printable(std::string_view text);

// A path as messages show it.
std::string display_name(const std::filesystem::path& path);

// A form of a name that is the same in any letter case and any Unicode composition.
std::string folded(std::string_view name);

// The parts between any of the separators, trimmed, less the empty ones.
std::vector<std::string> split(const std::string& text, const char* separators);

// What `text_of` makes of each item, with the separator between.
template <typename Items, typename TextOf>
std::string joined(const Items& items, std::string_view separator, const TextOf& text_of) {
  std::string text;
  for (const auto& item : items) {
    if (!text.empty()) text += separator;
    text += text_of(item);
  }
  return text;
}

}  // namespace facesketch
