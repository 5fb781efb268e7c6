#pragma once

#include <string_view>

#include "read/bytes/stream.hpp"

namespace basiscope {

/// `head` is the start of a file, in lower case.
bool is_mime(std::string_view head);

/// The HTML parts of an MHTML file, decoded and one after another. An unknown transfer encoding, which
/// SAP does write, means plain bytes.
Stream html_of_mime(Stream message);

}  // namespace basiscope
