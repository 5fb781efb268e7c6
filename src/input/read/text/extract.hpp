#pragma once

#include <map>
#include <optional>

#include "read/table.hpp"
#include "util/zone.hpp"

namespace basiscope {

/// The manifest of a file that the ABAP extractor has written. docs/extractor.md has the format.
struct Extract {
  struct Entry {
    std::string table;
    /// Nothing if it was left out; `state` then says why.
    std::optional<std::int64_t> rows;
    std::string state;
    /// The fields that the release lacks, or the text of an error.
    std::string note;
    /// The ways in which its rows are less than the whole table, each with its values.
    std::map<std::string, std::vector<std::string>, std::less<>> parts;
  };

  std::string file;
  std::int64_t version = 0;
  std::string system;
  std::string client;
  std::string release;
  /// SAP's name for it.
  std::string zone_name;
  LocalTime time;
  bool has_all_clients = false;
  bool hides_users = false;
  /// Unknown if it has all job runs.
  LocalTime jobs_since;
  /// The first day of the logs of jobs and process chains. Unknown in version 1.
  LocalTime logs_since;
  /// Noon on a day a year before, and on each day on which the clocks changed since.
  std::vector<std::pair<LocalTime, UtcTime>> noons;
  std::vector<Entry> entries;

  /// Null if the manifest does not list the table.
  const Entry* entry(std::string_view table) const;
  bool fits(const Zone& zone) const;
  /// One that has the same clock changes. Unknown if none of the usual ones does.
  Zone zone() const;
};

/// Nothing for another file. Throws `Failure` for a later version, or a manifest that is damaged.
std::optional<Extract> manifest_of(const Source& file);

/// One for each table that has been read. Throws `Failure` unless the file has just the rows that its
/// manifest says.
std::vector<TableSource> tables_of_extract(const Source& file, const Extract& manifest);

}  // namespace basiscope
