// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/network.h"

#include <algorithm>
#include <opencv2/dnn.hpp>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/net/convolution.h"
#include "core/net/shortcut.h"

namespace facesketch {

namespace {

cv::dnn::Net read_network(const std::string& path) {
#if CV_VERSION_MAJOR >= 5
  // The newer engine takes no convolution but its own.
  return cv::dnn::readNetFromONNX(path, cv::dnn::ENGINE_CLASSIC);
#else
  return cv::dnn::readNetFromONNX(path);
#endif
}

}  // namespace

void register_layers() {
  static std::once_flag once;
  std::call_once(once, [] {
    // OpenCV registers its own layers when one is first made, and the latest registration wins.
    cv::dnn::LayerParams any;
    cv::dnn::LayerFactory::createLayerInstance("Identity", any);
    cv::dnn::LayerFactory::registerLayer("Convolution", make_convolution);
    cv::dnn::LayerFactory::registerLayer("FacesketchShortcut", make_shortcut);
  });
}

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
  register_layers();
  try {
    return std::make_unique<Copy>(Copy{read_network(path)});
  } catch (const cv::Exception&) {
    throw Error(Fault::kDamaged,
                format(_("The network “%s” is damaged. Install facesketch again."), path.c_str()));
  }
}

void Network::load() { give_back(borrow()); }

void Network::give_back(std::unique_ptr<Copy> copy) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(copy));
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
  // A copy holds about a kilobyte for each pixel, which the next stages can put to use.
  constexpr size_t kMostPixelsKept = 100'000;
  if (input.total() <= kMostPixelsKept) give_back(std::move(copy));
  return outputs;
}

}  // namespace facesketch
