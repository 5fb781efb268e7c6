#pragma once

#include "analysis/context.hpp"
#include "sap/extracts.hpp"

namespace basiscope {

/// Adds a finding for each table of the area that has lost rows which may be failures.
void check_unjudged_rows(const Snapshot& data, Area area, Report& report);

/// The setting that declares the export of the table whole, as the argument of a sentence.
Message whole_setting(TableId table);

/// Names what a selection of the table leaves open. One that may have left failures out gives no green.
void note_selection(const Snapshot& data, TableId table, Report& report);

/// Names where the extractor or `collect` has not looked for failures, which gives no green. The arguments
/// are those of `UnseenFailures`.
void note_unseen_failures(const Snapshot& data, const TablesJudged& choice,
                          const std::vector<std::string>& clients, Report& report);

/// For an export without a single failure: asks whether it was selected by status, unless that is known.
void note_lack_of_failures(const Snapshot& data, TableId table, Report& report);

}  // namespace basiscope
