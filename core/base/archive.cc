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
#include <memory>
#include <set>
#include <span>

#include "core/base/error.h"
#include "core/base/files.h"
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

// The bytes in the `gap` come from the `file`.
Checksum checksum_of(std::string_view bytes, ByteRange gap = {}, PartReader* file = nullptr) {
  constexpr std::uint64_t kStart = offsetof(Header, version);
  constexpr std::uint64_t kBlock = 1 << 17;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (XXH3_128bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
  const auto add = [&](auto part) { XXH3_128bits_update(state.get(), part.data(), part.size()); };
  add(bytes.substr(kStart, std::max(gap.first, kStart) - kStart));
  std::vector<std::byte> block;
  for (std::uint64_t at = gap.first; at < gap.end; at += kBlock) {
    block.resize(std::min(kBlock, gap.end - at));
    file->read(at, block);
    add(std::span(block));
  }
  add(bytes.substr(std::max(gap.end, kStart)));
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(state.get()));
  return std::to_array(canonical.digest);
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

// An entry, and where its data lies in the file.
struct Place {
  std::string name;
  bool is_text;
  int type;
  cv::Size size;
  ByteRange bytes;
};

std::vector<Place> read_directory(PartReader& file, const Header& header) {
  std::uint64_t end = sizeof(Header) + std::uint64_t{header.entries} * sizeof(Entry);
  if (header.version == 0 || header.entries > kMaxEntries || end > header.length) {
    throw Error(Fault::kDamaged, _("Its header is malformed."));
  }
  std::vector<Entry> entries(header.entries);
  file.read(sizeof(Header), std::as_writable_bytes(std::span(entries)));
  std::vector<Place> places;
  std::set<std::string> names;
  for (const Entry& entry : entries) {
    const std::string name(entry.name.begin(), std::ranges::find(entry.name, '\0'));
    const std::uint64_t first = aligned(end);
    if (entry.element > kFloat || entry.channels < 1 || entry.channels > 4 ||
        entry.rows > INT_MAX || entry.cols > INT_MAX / 16 ||
        !names.insert((entry.element == kText ? "t" : "a") + name).second) {
      throw bad_entry(name);
    }
    const int type = CV_MAKETYPE(kDepthOfElement[entry.element], static_cast<int>(entry.channels));
    end = first + std::uint64_t{entry.rows} * entry.cols * CV_ELEM_SIZE(type);
    if (end > header.length) throw bad_entry(name);
    places.push_back({name,
                      entry.element == kText,
                      type,
                      {static_cast<int>(entry.cols), static_cast<int>(entry.rows)},
                      {first, end}});
  }
  return places;
}

void add_entry(const FileBytes& file, const Place& place, Archive& archive) {
  const std::string_view data =
      file.bytes.substr(place.bytes.first, place.bytes.end - place.bytes.first);
  if (place.is_text) {
    archive.texts.emplace(place.name, data);
    return;
  }
  cv::Mat array(place.size, place.type, const_cast<char*>(data.data()));
  StorageKeeper::attach(array, file);
  if (array.depth() == CV_32F && !data.empty() && !all_finite(array)) {
    throw Error(Fault::kDamaged, format(_("The entry “%s” holds a number that is not finite."),
                                        printable(place.name).c_str()));
  }
  archive.arrays.emplace(place.name, array);
}

ArchiveFile read_contents(const std::filesystem::path& path, const std::string& stamp,
                          const Header& header, const std::string& left) {
  PartReader reader(path, stamp);
  std::vector<Place> places = read_directory(reader, header);
  ArchiveFile result{.archive = {}, .version = static_cast<int>(header.version), .checksum = {}};
  ByteRange gap;
  if (!left.empty()) {
    const auto place = std::ranges::find_if(places, [&](const Place& other) {
      return other.name == left && !other.is_text && other.type == CV_8U;
    });
    if (place == places.end()) throw bad_entry(left);
    gap = place->bytes;
    result.left = {path, stamp, gap.first, place->size};
    places.erase(place);
  }
  const FileBytes file = read_file(path, UINT64_MAX, gap);
  const bool intact = file.bytes.size() >= header.length &&
                      header.checksum == checksum_of(file.bytes, gap, &reader);
  reader.check();
  if (!intact) throw Error(Fault::kDamaged, _("Its checksum does not match its contents."));
  for (const Place& place : places) add_entry(file, place, result.archive);
  for (const unsigned char byte : header.checksum) result.checksum += format("%02x", byte);
  return result;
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

ArchiveFile read_archive(const std::filesystem::path& path, const FileKind& kind,
                         const std::string& left) {
  const std::string stamp = file_stamp(path);
  const std::uint64_t size = size_of(open_file(path, kind.max_bytes));
  Header header{};
  const size_t known = std::min<std::uint64_t>(size, sizeof header);
  PartReader(path, stamp).read(0, std::as_writable_bytes(std::span(&header, 1)).first(known));
  const std::string name = display_name(path);
  if (!kind.magic.starts_with(
          std::string_view(header.magic.data(), std::min(known, header.magic.size())))) {
    throw Error(Fault::kDamaged,
                format(_("“%s” is not the kind of facesketch file that is needed here. Models end "
                         "in .fsm and indexes in .fsi."),
                       name.c_str()));
  }
  if (known == sizeof header && header.version > static_cast<std::uint32_t>(kind.version)) {
    throw Error(Fault::kUnsuited,
                format(_("“%s” was made by a newer facesketch: it has format version %u, and this "
                         "one reads up to %d. Upgrade facesketch to open it."),
                       name.c_str(), header.version, kind.version));
  }
  try {
    if (known < sizeof header || header.length > size)
      throw Error(Fault::kDamaged, _("It is cut short."));
    return read_contents(path, stamp, header, left);
  } catch (const Error& error) {
    if (error.fault() != Fault::kDamaged) throw;
    check_unchanged(path, stamp);
    throw Error(error.fault(), format(_("“%s” is damaged. %s"), name.c_str(), error.what()));
  }
}

}  // namespace facesketch
