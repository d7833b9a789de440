// SPDX-License-Identifier: GPL-3.0-or-later
// Having OpenCV run the two commonest operators of our networks with layers of ours. They have
// names of their own, so OpenCV's layers stay as they are for anything else in the process.
#pragma once

#include <span>

namespace facesketch {

// Each is as long as the name that it stands in for.
inline constexpr const char* kOurConvolution = "FsCv";
inline constexpr const char* kOurSum = "FsS";

void register_layers();

// Renames each Conv and Sum in the bytes of an ONNX file. What is malformed is left to OpenCV.
void use_our_layers(std::span<char> model);

}  // namespace facesketch
