#pragma once

#include "config/settings.hpp"
#include "read/toml_file.hpp"

namespace basiscope {

/// The config's [buffering].
void read_buffering(const TomlFile& file, const toml::node& node, Settings& settings);

/// Its keys about the servers, which a table's design has too. Returns their names.
std::vector<std::string> read_server_keys(const TomlFile& file, const toml::table& table,
                                          BufferSettings& settings);

/// Its keys about one table, which a design has too. Returns their names.
std::vector<std::string> read_answer_keys(const TomlFile& file, const toml::table& table,
                                          TableAnswers& answers);

/// "7.52", or 7.52 without quotes.
Release release_in(const TomlFile& file, const toml::node& node);

}  // namespace basiscope
