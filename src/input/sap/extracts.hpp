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

/// Which tables a verdict is about.
using TablesJudged = std::function<bool(TableId)>;
TablesJudged tables_of(Area area);

/// Where the extractor or `collect` has not looked for failures.
struct UnseenFailures {
  /// Without a `choice`, it is of all tables. `clients` are those that matter. By default, these are the ones
  /// in which jobs run, but for SAP's own 000, and those that were read on earlier days.
  explicit UnseenFailures(const Snapshot& data, const TablesJudged& choice = {},
                          const std::vector<std::string>& clients = {});

  bool any() const { return !left_out.empty() || lacks_a_client; }

  /// Those that it could not read to their end.
  std::vector<TableId> left_out;
  /// Those of which it has lately read only the `client`.
  std::vector<std::string_view> of_one_client;
  std::string client;
  /// Another client matters, or nothing shows whether one does.
  bool lacks_a_client = false;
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
