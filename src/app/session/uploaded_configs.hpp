#pragma once

#include "read/bytes/source.hpp"

namespace basiscope {

struct FoundConfig {
  std::string name;
  /// In UTF-8, whatever the file's encoding.
  std::string text;
};

bool has_toml_name(std::string_view name);

/// The file itself if it is a config, or those within it if it is an archive. A faulty config is found too,
/// so that the user hears of its fault. Other TOML files, such as scenarios, are not.
std::vector<FoundConfig> configs_in(const Source& file);

}  // namespace basiscope
