// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of a record for a case file: one HTML page that loads and runs nothing.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

#include "core/base/option.h"

namespace facesketch {

// For the record alone.
struct CaseOptions {
  std::string name{};
  std::string examiner{};
  std::string notes{};
};

OptionTable option_table(CaseOptions& options);

// The whole page, under its title. `style` adds to the rules for <aside>, <header>, <small> and
// tables. It and `body` are markup, which users' text enters only through the functions below.
std::string html_page(const char* title, std::string_view style, std::string_view body);

std::string html_element(const std::string& tag, std::string_view text);

// A table's row for each line of the text, so none for an empty one.
std::string html_rows(const char* name, const std::string& text);

// Nothing, if there are no rows.
std::string html_table(const std::string& rows);

// The picture as an address; `type` is "png" or "jpeg".
std::string data_address(const cv::Mat& picture, const std::string& type,
                         const std::string& comment = {});

// An <img> that holds the picture, reduced if it is very large. The comment stays with it if it
// is saved from the page.
std::string html_picture(const cv::Mat& picture, const std::string& type,
                         const std::string& comment = {});

// In hexadecimal.
std::string pixels_sha256(const cv::Mat& picture);

// The case, the examiner and the notes.
std::string case_rows(const CaseOptions& about);

// The program's version and the time.
std::string program_rows();

// A picture's size, and the SHA-256 of its pixels and, if it came from one, of its file.
std::string picture_rows(const cv::Mat& picture, const std::filesystem::path& file = {});

}  // namespace facesketch
