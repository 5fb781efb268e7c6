#pragma once

#include <string>
#include <vector>
#include "sap/header_row.hpp"

namespace basiscope {

/// A sum of rows of any family.
struct Amount {
  std::int64_t rows = 0;
  std::int64_t segments = 0;
  Bytes bytes;
  /// Of the rows: those in error, and those that no clean-up can take.
  std::int64_t errors = 0;
  std::int64_t blocked = 0;

  Amount& operator+=(const Amount& other) {
    *this = {rows + other.rows,
             segments + other.segments,
             {bytes.count + other.bytes.count},
             errors + other.errors,
             blocked + other.blocked};
    return *this;
  }
};

inline Amount amount_of(const HeaderRow& message) {
  const std::int64_t rows = message.weight;
  return {rows, 0, message.size, message.state == RowState::error ? rows : 0,
          message.state == RowState::final ? 0 : rows};
}

/// Whether one of the patterns matches, or there is none.
bool matches_any(const std::vector<std::string>& patterns, std::string_view text);

}  // namespace basiscope
