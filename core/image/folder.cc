// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/folder.h"

#include <algorithm>
#include <set>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/formats.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

// What systems, archivers and network drives leave among people's pictures. Their bins and
// snapshots hold photos that were deleted.
bool is_clutter(const fs::path& name) {
  static const std::set<std::string> names = {"#recycle",     "#snapshot",
                                              "$recycle.bin", "@__thumb",
                                              "@eadir",       "@recently-snapshot",
                                              "@recycle",     "@sharebin",
                                              "@sharesnap",   "__macosx",
                                              "lost+found",   "network trash folder",
                                              "recycler",     "system volume information",
                                              "~snapshot"};
  return name.string().starts_with('.') || names.contains(folded(name.string()));
}

class Walker {
 public:
  explicit Walker(const fs::path& except) {
    std::error_code missing;
    except_ = fs::canonical(except, missing);
  }

  void add_input(const fs::path& input) {
    std::error_code error;
    const fs::path real = fs::canonical(input, error);
    if (error) return leave_out(input, error);
    if (fs::is_directory(real, error)) return add_folder(input, real, {}, 0);
    // Not `real`: two links to one picture are two inputs, each with a name of its own.
    const fs::path folder = fs::canonical(fs::absolute(input, error).parent_path(), error);
    add_file(input, folder / input.filename(), input.filename());
  }

  FoundPictures result() && { return std::move(found_); }

 private:
  void leave_out(const fs::path& path, const std::error_code& error) {
    found_.left_out.push_back({path, cannot_read(path, error.message()).what()});
  }

  void add_file(const fs::path& path, const fs::path& real, const fs::path& relative) {
    if (seen_.insert(real).second) found_.pictures.push_back({path, relative});
  }

  void add_if_picture(const fs::path& path, const fs::path& real, const fs::path& relative) {
    const PictureFormat* named = format_of(path);
    if (named == nullptr) return;
    if (named->support != Support::kForeign) return add_file(path, real, relative);
    found_.passed_over.push_back({path, advice_on_foreign(path)});
  }

  void add_folder(const fs::path& folder, const fs::path& real, const fs::path& relative,
                  int depth) {
    if (!seen_.insert(real).second) return;
    if (depth > kMaxFolderDepth) {
      found_.left_out.push_back(
          {folder, format(_("“%s” is nested too deep: the limit is %d folders."),
                          display_name(folder).c_str(), kMaxFolderDepth)});
      return;
    }
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
      if (!is_clutter(next->path().filename())) entries.push_back(*next);
    }
    if (error) {
      leave_out(folder, error);
    } else {
      (entries.empty() ? found_.empty_folders : found_.filled_folders).insert(real);
    }
    std::sort(entries.begin(), entries.end());

    for (const fs::directory_entry& entry : entries) {
      const fs::path name = entry.path().filename();
      if (entry.is_directory(error)) {
        const fs::path target = fs::canonical(entry.path(), error);
        if (target == except_ || holds(target, real)) continue;
        add_folder(entry.path(), target, relative / name, depth + 1);
      } else if (!error) {
        add_if_picture(entry.path(), real / name, relative / name);
      } else if (error != std::errc::too_many_symbolic_link_levels) {
        leave_out(entry.path(), error);
      }
    }
  }

  // A link to a folder above is a loop, and would bring in everything beside the folder as well.
  static bool holds(const fs::path& outer, const fs::path& inner) {
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first ==
           outer.end();
  }

  fs::path except_;
  std::set<fs::path> seen_;
  FoundPictures found_;
};

}  // namespace

LeftOut failure_of(const fs::path& file, const std::string& reason) {
  const std::string name = display_name(file);
  if (reason.find(name) != std::string::npos) return {file, reason};
  return {file, format(_("“%s”: %s"), name.c_str(), reason.c_str())};
}

fs::path nearest_folder(const fs::path& file) {
  fs::path folder = file.parent_path();
  std::error_code missing;
  while (folder.has_relative_path() && !fs::is_directory(folder, missing)) {
    folder = folder.parent_path();
  }
  return folder;
}

bool is_empty_folder(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    if (!is_clutter(next->path().filename())) return false;
  }
  return true;
}

FoundPictures find_pictures(const std::vector<fs::path>& inputs, const fs::path& except) {
  Walker walker(except);
  for (const fs::path& input : inputs) walker.add_input(input);
  return std::move(walker).result();
}

}  // namespace facesketch
