// SPDX-License-Identifier: GPL-3.0-or-later
// Running one of the networks that are installed with the program.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace facesketch {

// Floats as batch, channels, height and width, by the names of a network's inputs.
using Blobs = std::map<std::string, cv::Mat>;

// Loads its file when first run. Any threads may run it at once: each borrows a copy of its own.
class Network {
 public:
  // The network sees black as `black` and white as 1.
  Network(std::string file, double black);
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  // Reads the file now, so that the first run need not.
  void load();

  // Each output as one row, the shortest first.
  std::vector<cv::Mat1f> run(const cv::Mat3b& input);
  std::vector<cv::Mat1f> run(const Blobs& inputs);

 private:
  struct Copy;
  std::unique_ptr<Copy> borrow();
  void give_back(std::unique_ptr<Copy> copy);

  std::string file_;
  double black_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Copy>> idle_;
};

}  // namespace facesketch
