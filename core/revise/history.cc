// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/history.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch::revise {
namespace {

constexpr const char* kVersionGroup = "version";
constexpr int kVersionFormat = 1;

Error damaged_version(const std::string& cause) {
  return {Fault::kDamaged, format(_("A version’s record cannot be read. %s"), cause.c_str())};
}

Error bad_entry(const char* key) {
  return damaged_version(format(_("Its “%s” is missing or wrong."), key));
}

std::string text_at(GKeyFile* file, const char* key) {
  g_autofree char* text = g_key_file_get_string(file, kVersionGroup, key, nullptr);
  if (text == nullptr) throw bad_entry(key);
  return text;
}

int number_at(GKeyFile* file, const char* key, int least, int most) {
  gint64 number = 0;
  if (g_ascii_string_to_signed(text_at(file, key).c_str(), 10, least, most, &number, nullptr) ==
      FALSE)
    throw bad_entry(key);
  return static_cast<int>(number);
}

std::string hash_at(GKeyFile* file, const char* key) {
  constexpr size_t kDigits = 64;
  std::string hash = text_at(file, key);
  if (hash.size() != kDigits || hash.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw bad_entry(key);
  return hash;
}

std::string time_text(GDateTime* time) {
  g_autofree char* text = g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ");
  return text != nullptr ? text : "";
}

std::string time_at(GKeyFile* file, const char* key) {
  std::string text = text_at(file, key);
  g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text.c_str(), nullptr);
  if (time == nullptr || time_text(time) != text) throw bad_entry(key);
  return text;
}

}  // namespace

std::string time_now() {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  return time_text(now);
}

std::string version_text(const Version& version) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  const auto put = [&](const char* key, const std::string& text) {
    g_key_file_set_string(file, kVersionGroup, key, text.c_str());
  };
  put("format", std::to_string(kVersionFormat));
  put("number", std::to_string(version.number));
  put("time", version.time);
  put("options", options_text(version.options));
  put("source-sha256", version.source_hash);
  put("result-sha256", version.result_hash);
  put("variations-seen", std::to_string(version.seen.variations));
  put("synthetic-photo-seen", version.seen.synthetic_photo ? "1" : "0");
  g_autofree char* text = g_key_file_to_data(file, nullptr, nullptr);
  return text;
}

Version parse_version(const std::string& text) {
  constexpr size_t kLongestText = 8192;
  constexpr int kMostSeen = 1'000'000;
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (text.size() > kLongestText || g_key_file_load_from_data(file, text.data(), text.size(),
                                                              G_KEY_FILE_NONE, nullptr) == FALSE) {
    throw damaged_version(_("It is damaged."));
  }
  if (number_at(file, "format", 1, G_MAXINT) > kVersionFormat) {
    throw damaged_version(_("It was made by a newer facesketch."));
  }
  Version version{number_at(file, "number", 1, kMostVersions),
                  time_at(file, "time"),
                  {},
                  hash_at(file, "source-sha256"),
                  hash_at(file, "result-sha256"),
                  {number_at(file, "variations-seen", 0, kMostSeen),
                   number_at(file, "synthetic-photo-seen", 0, 1) == 1}};
  const std::string options = text_at(file, "options");
  try {
    parse_options(option_table(version.options), options);
  } catch (const Error& error) {
    throw damaged_version(error.what());
  }
  return version;
}

}  // namespace facesketch::revise
