// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/operators.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <string_view>

#include "core/net/convolution.h"

namespace facesketch {

namespace {

using Message = std::span<char>;

size_t take_varint(Message& bytes) {
  size_t value = 0;
  for (int shift = 0; !bytes.empty() && shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes = bytes.subspan(1);
    value |= size_t{byte & 127U} << shift;
    if (byte < 128) break;
  }
  return value;
}

// The fields of a model, a graph and a node are all whole numbers, or bytes after their count.
void each_field(Message bytes, size_t number, const std::function<void(Message)>& visit) {
  constexpr size_t kCounted = 2;
  while (!bytes.empty()) {
    const size_t tag = take_varint(bytes);
    const size_t value = take_varint(bytes);
    if (tag % 8 != kCounted) continue;
    if (value > bytes.size()) return;
    if (tag / 8 == number) visit(bytes.first(value));
    bytes = bytes.subspan(value);
  }
}

}  // namespace

void register_layers() {
  static std::once_flag once;
  std::call_once(once,
                 [] { cv::dnn::LayerFactory::registerLayer(kOurConvolution, make_convolution); });
}

void use_our_layers(std::span<char> model) {
  enum FieldNumber { kNode = 1, kOperator = 4, kGraph = 7 };  // in onnx.proto
  register_layers();
  const auto rename = [](Message name) {
    if (std::string_view(name.data(), name.size()) == "Conv")
      std::copy_n(kOurConvolution, name.size(), name.begin());
  };
  each_field(model, kGraph, [&](Message graph) {
    each_field(graph, kNode, [&](Message node) { each_field(node, kOperator, rename); });
  });
}

}  // namespace facesketch
