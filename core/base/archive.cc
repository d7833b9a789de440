// SPDX-License-Identifier: GPL-3.0-or-later
// The layout is described in docs/file-formats.md.
#include "core/base/archive.h"

#include <xxhash.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>  // the same hash, by the widest instructions that the processor has
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are used as they are stored");

using Checksum = std::array<unsigned char, 16>;

struct Header {
  std::array<char, 8> magic;
  Checksum checksum;  // of everything that follows it
  std::uint32_t version;
  std::uint32_t entries;
  std::uint64_t length;
};

enum Element : std::uint32_t { kText, kByte, kInteger, kFloat };
constexpr std::array kDepthOfElement = {CV_8U, CV_8U, CV_32S, CV_32F};

struct Entry {
  std::array<char, 112> name;
  std::uint32_t element;
  std::uint32_t channels;
  std::uint32_t rows;
  std::uint32_t cols;
};

static_assert(sizeof(Header) == 40 && sizeof(Entry) == 128);
constexpr std::uint32_t kMaxEntries = 65536;

// Each entry's data starts on a cache line.
std::uint64_t aligned(std::uint64_t offset) { return (offset + 63) / 64 * 64; }

Checksum checksum_of(std::string_view bytes) {
  bytes.remove_prefix(offsetof(Header, version));
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  return std::to_array(canonical.digest);
}

template <typename T>
T load(std::string_view bytes, size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

// Makes arrays hold on to the bytes that they point into.
class StorageKeeper : public cv::MatAllocator {
 public:
  static void attach(cv::Mat& array, const FileBytes& file) {
    // Never destroyed, since arrays in other static objects may outlive it.
    static const auto* const keeper = new StorageKeeper;
    array.u = new cv::UMatData(keeper);
    array.u->data = array.u->origdata = array.data;
    array.u->userdata = new FileBytes(file);
    array.u->refcount = 1;
  }

  void deallocate(cv::UMatData* data) const override {
    delete static_cast<FileBytes*>(data->userdata);
    delete data;
  }
  cv::UMatData* allocate(int /*dims*/, const int* /*sizes*/, int /*type*/, void* /*data*/,
                         size_t* /*step*/, cv::AccessFlag /*access*/,
                         cv::UMatUsageFlags /*usage*/) const override {
    return nullptr;
  }
  bool allocate(cv::UMatData* /*data*/, cv::AccessFlag /*access*/,
                cv::UMatUsageFlags /*usage*/) const override {
    return false;
  }
};

// Several times faster than cv::checkRange, as the loop has no exit and becomes vector code.
bool all_finite(const cv::Mat& floats) {
  constexpr std::uint32_t kExponent = 0x7f800000;
  std::uint32_t infinite = 0;
  for (const float value : std::span(floats.ptr<float>(), floats.total() * floats.channels())) {
    infinite |= (std::bit_cast<std::uint32_t>(value) & kExponent) == kExponent ? 1 : 0;
  }
  return infinite == 0;
}

Error bad_entry(const std::string& name) {
  return {Fault::kDamaged,
          format(_("The entry “%s” is missing or malformed."), printable(name).c_str())};
}

// Reads the entry whose data starts at `offset`, and returns where that data ends.
std::uint64_t read_entry(const FileBytes& file, const Entry& entry, std::uint64_t offset,
                         Archive& archive) {
  const std::string name(entry.name.begin(), std::ranges::find(entry.name, '\0'));
  if (entry.element > kFloat || entry.channels < 1 || entry.channels > 4 || entry.rows > INT_MAX ||
      entry.cols > INT_MAX / 16 || offset > file.bytes.size()) {
    throw bad_entry(name);
  }
  const int type = CV_MAKETYPE(kDepthOfElement[entry.element], static_cast<int>(entry.channels));
  const std::uint64_t size = std::uint64_t{entry.rows} * entry.cols * CV_ELEM_SIZE(type);
  if (size > file.bytes.size() - offset) throw bad_entry(name);

  const std::string_view data = file.bytes.substr(offset, size);
  if (entry.element == kText) {
    if (!archive.texts.emplace(name, data).second) throw bad_entry(name);
    return offset + size;
  }
  cv::Mat array(static_cast<int>(entry.rows), static_cast<int>(entry.cols), type,
                const_cast<char*>(data.data()));
  StorageKeeper::attach(array, file);
  if (entry.element == kFloat && size > 0 && !all_finite(array)) {
    throw Error(Fault::kDamaged, format(_("The entry “%s” holds a number that is not finite."),
                                        printable(name).c_str()));
  }
  if (!archive.arrays.emplace(name, array).second) throw bad_entry(name);
  return offset + size;
}

Archive read_entries(const FileBytes& file, const Header& header) {
  if (header.length > file.bytes.size()) throw Error(Fault::kDamaged, _("It is cut short."));
  if (header.checksum != checksum_of(file.bytes)) {
    throw Error(Fault::kDamaged, _("Its checksum does not match its contents."));
  }
  std::uint64_t end = sizeof(Header) + std::uint64_t{header.entries} * sizeof(Entry);
  if (header.version == 0 || header.entries > kMaxEntries || end > file.bytes.size()) {
    throw Error(Fault::kDamaged, _("Its header is malformed."));
  }
  Archive archive;
  for (size_t i = 0; i < header.entries; ++i) {
    const auto entry = load<Entry>(file.bytes, sizeof(Header) + i * sizeof(Entry));
    end = read_entry(file, entry, aligned(end), archive);
  }
  return archive;
}

struct Stored {
  Entry entry{};
  cv::Mat data;
};

Stored stored(const std::string& name, Element element, const cv::Mat& data) {
  Stored result{{{},
                 element,
                 static_cast<std::uint32_t>(data.channels()),
                 static_cast<std::uint32_t>(data.rows),
                 static_cast<std::uint32_t>(data.cols)},
                data};
  CV_Assert(name.size() < result.entry.name.size() && data.dims <= 2 && data.channels() <= 4);
  CV_Assert(data.depth() == kDepthOfElement[element]);
  std::ranges::copy(name, result.entry.name.begin());
  return result;
}

std::vector<Stored> entries_of(const Archive& archive) {
  std::vector<Stored> entries;
  for (const auto& [name, text] : archive.texts) {
    const cv::Mat bytes(1, static_cast<int>(text.size()), CV_8U, const_cast<char*>(text.data()));
    entries.push_back(stored(name, kText, bytes));
  }
  for (const auto& [name, array] : archive.arrays) {
    const int depth = array.depth();
    entries.push_back(
        stored(name, depth == CV_32F ? kFloat : (depth == CV_32S ? kInteger : kByte), array));
  }
  CV_Assert(entries.size() <= kMaxEntries);
  return entries;
}

}  // namespace

const cv::Mat& Archive::array(const std::string& name, int type, int rows, int cols) const {
  const auto found = arrays.find(name);
  if (found == arrays.end()) throw bad_entry(name);
  const cv::Mat& array = found->second;
  if (array.type() != type || (rows != -1 && array.rows != rows) ||
      (cols != -1 && array.cols != cols)) {
    throw bad_entry(name);
  }
  return array;
}

const std::string& Archive::text(const std::string& name) const {
  const auto found = texts.find(name);
  if (found == texts.end()) throw bad_entry(name);
  return found->second;
}

void require_in_range(bool holds, std::string_view entry) {
  if (!holds)
    throw Error(Fault::kDamaged, format(_("“%s” is out of range."), std::string(entry).c_str()));
}

std::string checksum_of_arrays(const std::vector<cv::Mat>& arrays) {
  guint64 hash = 0;
  for (const cv::Mat& array : arrays) {
    const cv::Mat whole = array.isContinuous() ? array : array.clone();
    const size_t size = whole.total() * CV_ELEM_SIZE(whole.type());
    hash = XXH3_64bits_withSeed(whole.data, size, hash);
  }
  return format("%016" G_GINT64_MODIFIER "x", hash);
}

void seal_archive(std::string& bytes) {
  if (bytes.size() < sizeof(Header)) return;
  const std::uint64_t length = bytes.size();
  std::memcpy(&bytes[offsetof(Header, length)], &length, sizeof length);
  std::memcpy(&bytes[offsetof(Header, checksum)], checksum_of(bytes).data(), sizeof(Checksum));
}

void write_archive(const std::filesystem::path& path, const FileKind& kind, const Archive& archive,
                   WriteRules rules) {
  const std::vector<Stored> entries = entries_of(archive);
  std::uint64_t length = sizeof(Header) + entries.size() * sizeof(Entry);
  std::vector<std::uint64_t> offsets;
  for (const auto& [entry, data] : entries) {
    offsets.push_back(aligned(length));
    length = offsets.back() + data.total() * CV_ELEM_SIZE(data.type());
  }
  if (length > kind.max_bytes) {
    throw Error(Fault::kLimit, format(_("“%s” would be larger than the limit for such a file."),
                                      display_name(path).c_str()));
  }

  Header header{};
  CV_Assert(kind.magic.size() == header.magic.size());
  std::ranges::copy(kind.magic, header.magic.begin());
  header.version = kind.version;
  header.entries = entries.size();
  std::string bytes(length, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto& [entry, data] = entries[i];
    std::memcpy(&bytes[sizeof(Header) + i * sizeof(Entry)], &entry, sizeof entry);
    if (!data.empty()) data.copyTo(cv::Mat(data.size(), data.type(), &bytes[offsets[i]]));
  }
  seal_archive(bytes);
  write_file(path, bytes, rules);
}

ArchiveFile read_archive(const std::filesystem::path& path, const FileKind& kind) {
  const FileBytes file = read_file(path, kind.max_bytes);
  const std::string name = display_name(path);
  if (!kind.magic.starts_with(file.bytes.substr(0, kind.magic.size()))) {
    throw Error(Fault::kDamaged,
                format(_("“%s” is not the kind of facesketch file that is needed here. Models end "
                         "in .fsm and indexes in .fsi."),
                       name.c_str()));
  }
  Header header{};
  header.length = sizeof header;
  if (file.bytes.size() >= sizeof header) header = load<Header>(file.bytes, 0);
  if (header.version > static_cast<std::uint32_t>(kind.version)) {
    throw Error(Fault::kUnsuited,
                format(_("“%s” was made by a newer facesketch: it has format version %u, and this "
                         "one reads up to %d. Upgrade facesketch to open it."),
                       name.c_str(), header.version, kind.version));
  }
  try {
    ArchiveFile result{read_entries(file, header), static_cast<int>(header.version), {}};
    for (const unsigned char byte : header.checksum) result.checksum += format("%02x", byte);
    return result;
  } catch (const Error& error) {
    throw Error(error.fault(), format(_("“%s” is damaged. %s"), name.c_str(), error.what()));
  }
}

}  // namespace facesketch
