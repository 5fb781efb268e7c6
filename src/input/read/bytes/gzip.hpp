#pragma once

#include "read/bytes/stream.hpp"

namespace basiscope {

/// Decompresses gzip. It uses zlib because libarchive does not verify gzip's checksum.
Stream gunzip(Stream compressed);

/// One member, packed for speed. Members may be joined.
std::string gzip(std::string text);

}  // namespace basiscope
