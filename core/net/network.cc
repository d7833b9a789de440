// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/network.h"

#include <algorithm>
#include <opencv2/dnn.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/net/operators.h"

namespace facesketch {

namespace {

cv::dnn::Net read_network(const std::string& path) {
  constexpr std::uint64_t kMostBytes = 1 << 28;
  const FileBytes file = read_file(path, kMostBytes);
  char* const bytes = static_cast<char*>(file.storage.get());
  use_our_layers({bytes, file.bytes.size()});
#if CV_VERSION_MAJOR >= 5
  // The newer engine takes no layers but its own.
  return cv::dnn::readNetFromONNX(bytes, file.bytes.size(), cv::dnn::ENGINE_CLASSIC);
#else
  return cv::dnn::readNetFromONNX(bytes, file.bytes.size());
#endif
}

}  // namespace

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
  cv::Mat values;
  input.convertTo(values, CV_32F, (1 - black_) / 255, black_);
  return run(Blobs{{"", cv::dnn::blobFromImage(values)}});
}

std::vector<cv::Mat1f> Network::run(const Blobs& inputs) {
  std::unique_ptr<Copy> copy = borrow();
  size_t pixels = 0;
  for (const auto& [name, blob] : inputs) {
    copy->net.setInput(blob, name);
    pixels = std::max(pixels, blob.total(2));
  }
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
  if (pixels <= kMostPixelsKept) give_back(std::move(copy));
  return outputs;
}

}  // namespace facesketch
