#pragma once

#include "util/space.hpp"

namespace basiscope {

/// Some objects, and the space that removing them frees. A size that no export gives is 0.
struct Mass {
  std::int64_t rows = 0;
  /// Rows in the area's largest table.
  std::int64_t entries = 0;
  Disk database;
  Disk files;
  /// What is loaded of them.
  Memory memory;

  Disk disk() const { return database + files; }
  Bytes in(Space space) const { return space == Space::memory ? memory.bytes() : disk().bytes(); }
  bool has_size() const { return disk().count > 0 || memory.count > 0; }
  /// Orders gains: by memory, which is what HANA runs out of, and then by disk.
  std::pair<Memory, Disk> worth() const { return {memory, disk()}; }

  Mass without(const Mass& part) const {
    return {rows - part.rows, entries - part.entries, database - part.database, files - part.files,
            memory - part.memory};
  }
  Mass& operator+=(const Mass& other) {
    *this = {rows + other.rows, entries + other.entries, database + other.database, files + other.files,
             memory + other.memory};
    return *this;
  }
};

}  // namespace basiscope
