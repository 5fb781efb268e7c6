#pragma once

#include "config/section.hpp"

namespace basiscope {

ConfigSection buffering_config();
ConfigSection buffering_tables_config();

/// The keys of [buffering] about the servers, which a table's design has too. Returns their names.
std::vector<std::string> read_server_keys(const TomlFile& file, const toml::table& table,
                                          BufferSettings& settings);

/// The keys of [buffering.tables], which a design has too. Returns their names.
std::vector<std::string> read_answer_keys(const TomlFile& file, const toml::table& table,
                                          TableAnswers& answers);

/// "7.52", or 7.52 without quotes.
Release release_in(const TomlFile& file, const toml::node& node);

}  // namespace basiscope
