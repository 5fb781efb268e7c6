#pragma once

#include <string>
#include <vector>

#include "util/time.hpp"

namespace basiscope {

/// The header and rows of a sample table, and the ways in which SAP users save one.
struct SampleSheet {
  std::vector<std::vector<std::string>> rows;

  std::string separated_by(std::string_view separator) const;
  /// "Unconverted", under a title.
  std::string as_pipe_list(const std::string& title) const;
};

/// As SAP GUI shows them to a German user.
std::string shown_date(LocalTime time);
std::string shown_time(LocalTime time);
/// The 16 digits, in UTC, that spool and TemSe store.
std::string stored_stamp(LocalTime time);

}  // namespace basiscope
