// SPDX-License-Identifier: GPL-3.0-or-later
// Picture files with the metadata and the faults that real ones have.
#pragma once

#include <string>

namespace facesketch {

// EXIF data that gives an orientation and names the camera "SecretCam".
std::string exif_data(int orientation);

// EXIF data as a camera writes it when it is set to Adobe RGB.
std::string exif_for_adobe_rgb();

// The file with EXIF data put where its format keeps it.
std::string jpeg_with_exif(std::string jpeg, const std::string& exif);
std::string png_with_exif(std::string png, const std::string& exif);
std::string png_marked_linear(std::string png);
// By the code points of ITU-T H.273. In a HEIC file they take the place of its ICC profile.
std::string png_with_codes(std::string png, int primaries, int transfer);
std::string heif_with_codes(std::string heif, int primaries, int transfer);
// As a text of hexadecimal digits, after the pixels.
std::string png_with_raw_exif(std::string png, const std::string& exif);

// The file with an ICC profile, whether or not that suits it.
std::string jpeg_with_profile(std::string jpeg, const std::string& profile);

// A small file whose header claims a square picture of that side.
std::string png_claiming(unsigned side);
std::string jpeg_claiming(unsigned side);

}  // namespace facesketch
