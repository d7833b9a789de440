// SPDX-License-Identifier: GPL-3.0-or-later
// Having OpenCV run the convolutions of our networks with a layer of ours. That has a name of its
// own, so OpenCV's layers stay as they are for anything else in the process.
#pragma once

#include <span>

namespace facesketch {

inline constexpr const char* kOurConvolution = "FsCv";  // as long as "Conv"

void register_layers();

// Renames each Conv in the bytes of an ONNX file. What is malformed is left to OpenCV.
void use_our_layers(std::span<char> model);

}  // namespace facesketch
