#pragma once

#include "read/bytes/source.hpp"

namespace basiscope {

/// Stands in for a file that is not to be read, so that it is named among the skipped files. It is empty, and
/// `find_tables` refuses it with `why`, such as "it is hidden".
Source left_out(std::string name, Phrase why);

/// Null for any other file.
const Phrase* why_left_out(const Source& file);

/// For a file or folder that `is_clutter`.
Source left_out_as_hidden(std::string name);

}  // namespace basiscope
