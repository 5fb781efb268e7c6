#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "read/bytes/stream.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

/// Something that can be read as often as needed: a file, a member of an archive, or bytes in memory.
struct Source {
  /// As shown to the user, such as "exports.zip/TBTCO.txt".
  std::string name;
  /// For weighing progress; the packed size where the real one is unknown.
  std::int64_t size = 0;
  std::function<Stream()> open;
  /// Set when the bytes are exactly those of this file.
  std::string path;
  /// The user named it, as opposed to a folder or archive that holds it.
  bool named_directly = false;
};

Source memory_source(std::string name, std::string bytes);

/// The files that `paths` name, match or hold, each once, folders in the order of names. Hidden files and
/// Office's lock files are left out of folders. Throws `Failure` for a path that does not exist.
std::vector<Source> find_files(const std::vector<std::string>& paths);

/// It changes when one of the files is written to.
std::string files_version(const std::vector<Source>& files);

/// Whether a path within a folder or archive is the operating system's or Office's own clutter.
bool is_clutter(const std::string& relative_path);

/// Throws `failure` again, with `file` as its place if it has none.
[[noreturn]] void rethrow_in(const std::string& file, const Failure& failure);

}  // namespace basiscope
