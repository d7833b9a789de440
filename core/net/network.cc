// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/network.h"

#include <algorithm>
#include <opencv2/dnn.hpp>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/net/convolution.h"

namespace facesketch {

struct Network::Copy {
  cv::dnn::Net net;
};

Network::Network(std::string file, double black) : file_(std::move(file)), black_(black) {}
Network::~Network() = default;

std::unique_ptr<Network::Copy> Network::borrow() {
  const std::scoped_lock lock(mutex_);
  if (!idle_.empty()) {
    std::unique_ptr<Copy> copy = std::move(idle_.back());
    idle_.pop_back();
    return copy;
  }
  const std::string path = data_file(file_).string();
  register_convolution();
  try {
    return std::make_unique<Copy>(Copy{cv::dnn::readNetFromONNX(path)});
  } catch (const cv::Exception&) {
    throw Error(Fault::kDamaged,
                format(_("The network “%s” is damaged. Install facesketch again."), path.c_str()));
  }
}

std::vector<cv::Mat1f> Network::run(const cv::Mat3b& input) {
  std::unique_ptr<Copy> copy = borrow();
  cv::Mat values;
  input.convertTo(values, CV_32F, (1 - black_) / 255, black_);
  copy->net.setInput(cv::dnn::blobFromImage(values));
  std::vector<cv::Mat> blobs;
  copy->net.forward(blobs, copy->net.getUnconnectedOutLayersNames());

  // The blobs belong to the copy, which another thread may borrow next.
  std::vector<cv::Mat1f> outputs;
  outputs.reserve(blobs.size());
  for (const cv::Mat& blob : blobs)
    outputs.emplace_back(blob.reshape(1, {1, static_cast<int>(blob.total())}).clone());
  std::ranges::sort(outputs, {}, &cv::Mat1f::cols);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(copy));
  return outputs;
}

}  // namespace facesketch
