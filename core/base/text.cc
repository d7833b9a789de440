// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/text.h"

#include <cstdarg>

namespace facesketch {
namespace {

bool reorders_text(gunichar c) {
  return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  g_autofree char* text = g_strdup_vprintf(pattern, arguments);
  va_end(arguments);
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const gunichar c = g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
    const bool valid = g_unichar_validate(c) != FALSE;
    const size_t length = valid ? g_unichar_to_utf8(c, nullptr) : 1;
    if (!valid || g_ascii_iscntrl(text.front())) {
      result += format("\\x%02x", static_cast<unsigned char>(text.front()));
    } else if (g_unichar_iscntrl(c) != FALSE || reorders_text(c)) {
      result += format("\\u%04x", c);
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return result;
}

std::string display_name(const std::filesystem::path& path) { return printable(path.string()); }

std::string folded(std::string_view name) {
  g_autofree char* lower = g_utf8_casefold(printable(name).c_str(), -1);
  g_autofree char* composed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
  return composed;
}

std::vector<std::string> split(const std::string& text, const char* separators) {
  g_auto(GStrv) parts = g_strsplit_set(text.c_str(), separators, -1);
  std::vector<std::string> result;
  for (char** part = parts; *part != nullptr; ++part) {
    if (*g_strstrip(*part) != '\0') result.emplace_back(*part);
  }
  return result;
}

}  // namespace facesketch
