#pragma once

#include "read/table.hpp"

namespace basiscope {

/// `head` is the start of the text, in small letters.
bool is_abapgit(std::string_view head);

/// The file of a table in an abapGit repository, as one row for each of its fields and each field of its
/// indexes. Every row repeats the table's settings. Throws `NotATable` for any other kind of object.
std::unique_ptr<TableReader> open_abapgit(TextFile text, const ReadOptions& options);

}  // namespace basiscope
