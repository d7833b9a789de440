// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/call/styles.h"

#include <algorithm>

#include "core/base/archive.h"
#include "core/base/text.h"
#include "core/convert/known_files.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"

namespace facesketch::plugin {

namespace fs = std::filesystem;

std::vector<fs::path> own_styles() {
  std::vector<fs::path> styles;
  std::error_code none_yet;
  for (const fs::path& file : fs::directory_iterator(styles_folder(), none_yet)) {
    const std::string name = folded(file.filename().string());
    if (name.ends_with(".fsm") && !name.starts_with(".")) styles.push_back(file);
  }
  std::ranges::sort(styles, {}, [](const fs::path& file) { return folded(file.string()); });
  return styles;
}

Option model_option(std::string& model) {
  return {.name = "model",
          .label = N_("St_yle"),
          .help = N_("The style's model file (.fsm); leave it empty for the starter style"),
          .field = field(model),
          .tier = Tier::kOwn};
}

std::shared_ptr<const Synthesiser> load_style(const std::string& model, Direction direction) {
  return std::make_shared<const Synthesiser>(read_model(model), direction);
}

fs::path keep_picture(const cv::Mat3b& picture, const std::string& name) {
  fs::path file = user_folder() / "pictures" / checksum_of_arrays({picture}) /
                  fs::path(name).filename().replace_extension(".png");
  prepare_folder(file.parent_path());
  write_picture(file, picture, {}, {.replace = true, .owner_only = true});
  return file;
}

}  // namespace facesketch::plugin
