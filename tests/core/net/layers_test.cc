// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/dnn.hpp>

#include "core/base/installation.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/net/network.h"
#include "core/net/operators.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

struct Shape {
  int groups, inputs, outputs, side, stride, dilation;
  std::array<int, 4> padding;
};

float by_definition(const Shape& shape, const cv::Mat& input, const cv::Mat& kernel, cv::Vec3i at) {
  float sum = 0;
  for (int i = 0; i < shape.inputs; ++i) {
    for (int tap = 0; tap < shape.side * shape.side; ++tap) {
      const int y = at[1] * shape.stride + tap / shape.side * shape.dilation - shape.padding[0];
      const int x = at[2] * shape.stride + tap % shape.side * shape.dilation - shape.padding[1];
      if (y < 0 || x < 0 || y >= input.size[2] || x >= input.size[3]) continue;
      const int channel = at[0] / shape.outputs * shape.inputs + i;
      sum += kernel.ptr<float>(at[0], i)[tap] * input.ptr<float>(0, channel, y)[x];
    }
  }
  return sum;
}

TEST(Convolution, FollowsTheDefinitionForAnyShape) {
  register_layers();
  cv::RNG random(1);
  const auto noise = [&](const std::vector<int>& sizes) {
    cv::Mat values(sizes, CV_32F);
    random.fill(values, cv::RNG::UNIFORM, -1, 1);
    return values;
  };
  const auto up_to = [&](int most) { return random.uniform(1, most + 1); };
  for (int round = 0; round < 120; ++round) {
    Shape shape{up_to(3),
                up_to(4),
                round % 3 == 0 ? 1 : up_to(20),
                up_to(5),
                up_to(2),
                up_to(2),
                {up_to(3) - 1, up_to(3) - 1, up_to(3) - 1, up_to(3) - 1}};
    const bool by_winograd = round % 4 == 1;
    if (by_winograd) shape = {1, 15 + up_to(9), 15 + up_to(9), 3, 1, 1, {1, 1, 1, 1}};
    if (round % 4 == 2) shape = {1, up_to(20), 8 * up_to(3), 1, 1, 1, {}};
    const auto length = [&] { return (by_winograd ? 0 : 8) + up_to(50); };
    const cv::Mat input = noise({1, shape.groups * shape.inputs, length(), length()});
    cv::dnn::LayerParams params;
    params.blobs = {noise({shape.groups * shape.outputs, shape.inputs, shape.side, shape.side}),
                    noise({shape.groups * shape.outputs, 1})};
    params.set("group", shape.groups);
    params.set("stride", shape.stride);
    params.set("dilation", shape.dilation);
    params.set("pad", cv::dnn::DictValue::arrayInt(shape.padding.data(), 4));
    cv::dnn::Net net;
    net.addLayerToPrev("only", kOurConvolution, params);
    net.setInput(input);
    const cv::Mat output = net.forward();
    for (int sample = 0; sample < 200; ++sample) {
      const cv::Vec3i at{up_to(output.size[1]) - 1, up_to(output.size[2]) - 1,
                         up_to(output.size[3]) - 1};
      ASSERT_NEAR(
          output.ptr<float>(0, at[0], at[1])[at[2]],
          by_definition(shape, input, params.blobs[0], at) + params.blobs[1].at<float>(at[0]), 1e-4)
          << round;
    }
  }
}

TEST(Convolution, GivesWhatOpenCVsOwnActivationsWould) {
  register_layers();
  cv::RNG random(2);
  cv::Mat input(std::vector{1, 2, 9, 13}, CV_32F);
  random.fill(input, cv::RNG::UNIFORM, -3, 3);
  for (const std::string kind : {"ReLU", "ReLU6", "PReLU", "HardSwish", "Sigmoid", "TanH"}) {
    cv::dnn::LayerParams convolution;
    convolution.blobs = {cv::Mat(std::vector{3, 2, 3, 3}, CV_32F)};
    random.fill(convolution.blobs[0], cv::RNG::UNIFORM, -1, 1);
    const auto result = [&](bool fused) {
      cv::dnn::LayerParams activation;
      if (kind == "PReLU") activation.blobs = {cv::Mat(cv::Matx31f(0.1F, -0.5F, 2))};
      cv::dnn::Net net;
      net.addLayerToPrev("first", kOurConvolution, convolution);
      net.addLayerToPrev("second", kind, activation);
      net.enableFusion(fused);
      net.setInput(input);
      return net.forward().clone();
    };
    EXPECT_LT(cv::norm(result(true), result(false), cv::NORM_INF), 1e-5) << kind;
  }
}

TEST(Networks, AreStandardFilesThatGiveTheSameWithOpenCVsOwnLayers) {
  const std::map<std::string, int> sides = {
      {"face-detector.onnx", 192},      {"face-mesh.onnx", 192}, {"face-embedding.onnx", 150},
      {"face-embedding-hse.onnx", 224}, {"iris.onnx", 64},       {"matte.onnx", 96},
      {"person-mask.onnx", 256}};
  for (const auto& [file, side] : sides) {
    const cv::Mat3b picture = resized(read_picture(astronaut_file()), {side, side});
    const std::vector<cv::Mat1f> ours = Network(file, 0).run(picture);
#if CV_VERSION_MAJOR >= 5
    cv::dnn::Net stock = cv::dnn::readNetFromONNX(data_file(file), cv::dnn::ENGINE_CLASSIC);
#else
    cv::dnn::Net stock = cv::dnn::readNetFromONNX(data_file(file));
#endif
    stock.setInput(cv::dnn::blobFromImage(picture, 1.0 / 255));
    std::vector<cv::Mat> theirs;
    stock.forward(theirs, stock.getUnconnectedOutLayersNames());
    std::ranges::sort(theirs, {}, [](const cv::Mat& blob) { return blob.total(); });
    ASSERT_EQ(ours.size(), theirs.size()) << file;
    for (size_t i = 0; i < ours.size(); ++i) {
      const cv::Mat row = theirs[i].reshape(1, {1, ours[i].cols});
      EXPECT_LT(cv::norm(ours[i], row, cv::NORM_L2 | cv::NORM_RELATIVE), 1e-3) << file;
    }
    std::vector<std::string> kinds;
    stock.getLayerTypes(kinds);
    EXPECT_EQ(std::ranges::count(kinds, "Convolution"), 1) << file;
  }
}

}  // namespace
}  // namespace facesketch
