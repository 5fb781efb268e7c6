#pragma once

#include "read/text/extract.hpp"
#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// The table of an extract that counts the ended runs which it lacks. It is for a history only.
inline constexpr std::string_view runs_present_table = "RUNS";

/// Whether a daily run of the extractor leaves the table out, since the morning check can do without it.
bool is_counted_weekly(TableId table);
/// Whether that explains why an export is so much older than the latest data.
bool is_within_its_week(TableId table, const Coverage& coverage, Seconds age);
/// Whether failures, or a number range that runs out, may pass unseen while the table is missing.
bool shows_failures(TableId table);

/// What an extract of one client leaves unseen.
struct OtherClients {
  /// `asked_for` are the clients that matter. By default, those in which jobs run, but for SAP's own 000.
  explicit OtherClients(const Snapshot& data, std::vector<std::string> asked_for = {});

  /// Those that show failures, and that have only the rows of the `client`.
  std::vector<std::string_view> tables;
  std::string client;
  /// Another client matters, or nothing shows whether one does.
  bool may_hide_failures = false;
};

/// What its manifest says of one of its tables.
Coverage coverage_in(const Extract& extract, TableId table);

/// Those among the files or within their archives, the oldest first.
std::vector<std::pair<Source, Extract>> extracts_among(const std::vector<Source>& files);

/// Takes the zone and the system's name from the latest extract, where the user has given none.
void adopt_manifest(const std::vector<Source>& files, ImportOptions& options);

/// Of the extracts' tables, keeps the latest of each that can be used, and warns of what they lack. Throws
/// `Failure` if they are of two systems.
void choose_extracted_tables(const std::vector<Source>& files, const ImportOptions& options,
                             std::vector<TableSource>& tables, Snapshot& snapshot);

}  // namespace basiscope
