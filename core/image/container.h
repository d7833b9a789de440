// SPDX-License-Identifier: GPL-3.0-or-later
// What gdk-pixbuf overlooks in a picture file's bytes. Any bytes may be passed.
#pragma once

#include <opencv2/core/types.hpp>
#include <string>
#include <string_view>

namespace facesketch {

// It pads a JPEG, WebP, BMP or GIF whose end is missing, and reports nothing.
bool is_truncated(std::string_view file);

// The container of HEIC and AVIF, which it reads only with a further loader.
bool is_heif(std::string_view file);

// The EXIF orientation of a PNG or WebP, from 1 to 8, or 0 if there is none.
int chunk_orientation(std::string_view file);

// It gives no size for a TIFF of over 500 megapixels. Empty for any other format.
cv::Size tiff_size(std::string_view file);

// The ICC profile of a WebP; empty if there is none.
std::string_view webp_profile(std::string_view file);

// It writes no comment into a JPEG.
void insert_jpeg_comment(std::string& jpeg, const std::string& comment);

}  // namespace facesketch
