#pragma once

#include "config/settings.hpp"
#include "read/toml_file.hpp"

/// The config's [plan] and [[retention]].
namespace basiscope {

void read_plan(const TomlFile& file, const toml::node& node, Settings& settings);
void read_retention_classes(const TomlFile& file, const toml::node& node, Settings& settings);

/// Each [[family]]. They must be read before the sections that name them.
void read_families(const TomlFile& file, const toml::node& node, Settings& settings);

}  // namespace basiscope
