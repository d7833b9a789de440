// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/loop.h"

#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/vips.h"
#include "core/revise/reviser.h"

namespace facesketch::revise {
namespace {

constexpr int kLongestLoopSide = 2000;  // a larger picture is reduced
constexpr int kLoopSteps = 10;          // each way
constexpr int kFrameMilliseconds = 150;

std::string encode_gif(const cv::Mat3b& frames, int count) {
  start_vips();
  const VipsPointer<VipsImage> image(
      vips_image_new_from_memory(frames.data, frames.total() * frames.elemSize(), frames.cols,
                                 frames.rows, 3, VIPS_FORMAT_UCHAR));
  void* buffer = nullptr;
  size_t size = 0;
  if (image) {
    const std::vector<int> delays(count, kFrameMilliseconds);
    image->Type = VIPS_INTERPRETATION_sRGB;
    vips_image_set_int(image.get(), VIPS_META_PAGE_HEIGHT, frames.rows / count);
    vips_image_set_int(image.get(), "loop", 0);
    vips_image_set_array_int(image.get(), "delay", delays.data(), count);
    // Dither would shimmer.
    vips_image_write_to_buffer(image.get(), ".gif[dither=0,effort=4]", &buffer, &size, nullptr);
  }
  const g_autofree char* encoded = static_cast<char*>(buffer);
  if (encoded == nullptr) {
    throw Error(Fault::kFile, _("The GIF cannot be made: there is too little memory, or libvips "
                                "was installed without that format."));
  }
  return {encoded, size};
}

// libvips writes no comment. It goes after the header and its palette, where readers look first.
void add_gif_comment(std::string& gif, const std::string& comment) {
  constexpr size_t kHeader = 13;
  constexpr size_t kLongestBlock = 255;
  const auto flags = static_cast<uint8_t>(gif.at(10));
  std::string extension = "\x21\xfe";
  for (size_t at = 0; at < comment.size(); at += kLongestBlock) {
    const std::string block = comment.substr(at, kLongestBlock);
    extension += static_cast<char>(block.size()) + block;
  }
  gif.insert(kHeader + ((flags & 0x80) != 0 ? size_t{6} << (flags & 7) : 0), extension + '\0');
}

}  // namespace

bool is_loop_file(const std::filesystem::path& path) {
  return folded(path.extension().string()) == ".gif";
}

std::string caricature_loop(const Sitter& sitter, const Revision& revision,
                            const std::string& comment) {
  const cv::Size whole = sitter.picture.size();
  const cv::Size size =
      scaled(whole, std::min(1.0, 1.0 * kLongestLoopSide / std::max(whole.width, whole.height)));
  Reviser reviser(sitter.in_view({{{}, whole}, size}));
  constexpr int kCount = 2 * kLoopSteps;
  cv::Mat3b frames(kCount * size.height, size.width);
  for (int step = 0; step <= kLoopSteps; ++step) {
    Revision one = revision;
    one.caricature *= 2.0 * step / kLoopSteps - 1;
    const cv::Mat3b picture = reviser.picture(one);
    for (const int frame : {step, (kCount - step) % kCount}) {
      picture.copyTo(frames.rowRange(frame * size.height, (frame + 1) * size.height));
    }
  }
  std::string gif = encode_gif(frames, kCount);
  add_gif_comment(gif, comment);
  return gif;
}

}  // namespace facesketch::revise
