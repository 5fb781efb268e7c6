#pragma once

#include "config/settings.hpp"
#include "read/toml_file.hpp"

namespace basiscope {

/// [[job]], [[server]] and [work_processes] of the config.
void read_jobs(const TomlFile& file, const toml::node& node, Settings& settings);
void read_servers(const TomlFile& file, const toml::node& node, Settings& settings);
void read_work_processes(const TomlFile& file, const toml::node& node, Settings& settings);

}  // namespace basiscope
