#pragma once

#include "util/units.hpp"

namespace basiscope {

/// Some objects, and the space that removing them frees.
struct Mass {
  std::int64_t rows = 0;
  /// Rows in the area's largest table.
  std::int64_t entries = 0;
  Bytes database;
  Bytes files;

  Bytes bytes() const { return {database.count + files.count}; }
  Mass without(const Mass& part) const {
    return {rows - part.rows,
            entries - part.entries,
            {database.count - part.database.count},
            {files.count - part.files.count}};
  }
  Mass& operator+=(const Mass& other) {
    *this = {rows + other.rows,
             entries + other.entries,
             {database.count + other.database.count},
             {files.count + other.files.count}};
    return *this;
  }
};

}  // namespace basiscope
