// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/files.h"

#include <glib/gstdio.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

namespace facesketch {
namespace fs = std::filesystem;

Error cannot_read(const fs::path& path, const std::string& cause) {
  return {Fault::kFile,
          format(_("Cannot read “%s”: %s."), display_name(path).c_str(), cause.c_str())};
}

// Programs that copy files set the time of the last write as they like, but not that of the last
// change.
std::string file_stamp(const fs::path& path) {
  GStatBuf status;
  std::error_code missing;
  const auto written = fs::last_write_time(path, missing).time_since_epoch().count();
  if (missing || g_stat(path.string().c_str(), &status) != 0) return {};
  return std::to_string(status.st_size) + " " + std::to_string(written) + " " +
         std::to_string(status.st_ctime);
}

void check_unchanged(const fs::path& path, const std::string& stamp) {
  if (file_stamp(path) != stamp) throw cannot_read(path, _("it changed while it was being read"));
}

OpenFile open_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) throw cannot_read(path, failure.message());
  if (size == 0) {
    throw Error(Fault::kDamaged, format(_("“%s” is empty."), display_name(path).c_str()));
  }
  if (size > max_bytes) {
    g_autofree char* found = g_format_size_full(size, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char* limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
    throw Error(Fault::kLimit, format(_("“%s” is too large: it has %s, and the limit is %s."),
                                      display_name(path).c_str(), found, limit));
  }
  OpenFile file(g_fopen(path.string().c_str(), "rb"), std::fclose);
  if (!file) throw cannot_read(path, g_strerror(errno));
  return file;
}

std::uint64_t size_of(const OpenFile& file) {
  return fseeko(file.get(), 0, SEEK_END) == 0 ? ftello(file.get()) : 0;
}

PartReader::PartReader(fs::path path, std::string stamp)
    : path_(std::move(path)), stamp_(std::move(stamp)), file_(open_file(path_)) {
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void PartReader::read(std::uint64_t offset, std::span<std::byte> to) {
  if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) == 0 &&
      std::fread(to.data(), 1, to.size(), file_.get()) == to.size())
    return;
  const int cause = errno;
  check();
  throw cannot_read(path_, std::feof(file_.get()) != 0 ? _("it is cut short") : g_strerror(cause));
}

FileBytes read_file(const fs::path& path, std::uint64_t max_bytes, ByteRange skipped) {
  constexpr std::uint64_t kPart = 16 << 20;
  const std::string stamp = file_stamp(path);
  const std::uint64_t size = size_of(open_file(path, max_bytes));
  check_unchanged(path, stamp);
  const std::shared_ptr<void> storage = large_buffer(size);
  const std::span bytes(static_cast<std::byte*>(storage.get()), size);
  std::vector<ByteRange> parts;
  for (auto [first, end] : {ByteRange{0, std::min(skipped.first, size)}, {skipped.end, size}}) {
    for (; first < end; first += kPart) parts.push_back({first, std::min(first + kPart, end)});
  }
  parallel_for(static_cast<int>(parts.size()), [&](int i) {
    const auto [first, end] = parts[i];
    PartReader(path, stamp).read(first, bytes.subspan(first, end - first));
  });
  check_unchanged(path, stamp);
  return {{static_cast<char*>(storage.get()), bytes.size()}, storage};
}

std::string file_checksum(const fs::path& path) {
  const OpenFile file = open_file(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (XXH3_64bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
  std::vector<char> block(1 << 17);
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    XXH3_64bits_update(state.get(), block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw cannot_read(path, g_strerror(errno));
  return format("%016" G_GINT64_MODIFIER "x", guint64{XXH3_64bits_digest(state.get())});
}

std::string sha256_of(std::string_view bytes) {
  g_autofree char* digest = g_compute_checksum_for_data(
      G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  return digest;
}

}  // namespace facesketch
