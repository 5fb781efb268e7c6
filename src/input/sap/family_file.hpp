#pragma once

#include "read/toml_file.hpp"
#include "sap/table_family.hpp"

namespace basiscope {

/// One [[family]], still without its ids. Its texts are kept for the life of the process. Throws `Failure`.
TableFamily read_family(const TomlFile& file, const toml::table& entry, bool is_built_in = false);

/// The field that goes before the first cause, as AREA goes before the audit log's SUBID. Mostly empty.
std::string_view cause_prefix_field(const HeaderTable& header);

}  // namespace basiscope
