// SPDX-License-Identifier: GPL-3.0-or-later
// What the fuzz targets share. Each NAME_target.cc defines the entry point declared here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

// An Error is the right answer to a bad file; any other exception, like any crash, is a finding.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size);

namespace facesketch {

// A file that holds `bytes`, until the next call.
std::filesystem::path fuzz_file(const std::string& bytes);

// The same with an archive's length and checksum put right, so that the checks behind them are met.
std::filesystem::path sealed_fuzz_file(const std::uint8_t* data, size_t size);

}  // namespace facesketch
