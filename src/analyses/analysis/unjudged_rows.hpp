#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Adds a finding for each table of the area that has lost rows which may be failures.
void check_unjudged_rows(const Snapshot& data, Area area, Report& report);

/// The setting that declares the export of the table whole, as the argument of a sentence.
Message whole_setting(TableId table);

/// Names what a selection of the table leaves open. One that may have left failures out gives no green.
void note_selection(const Snapshot& data, TableId table, Report& report);

/// Names the tables that the extractor or `collect` could not read to their end. They give no green.
void note_left_out_tables(const Snapshot& data, Report& report);

/// An extract of one client gives no green while another may be in use. `clients` are those of a filter.
void note_other_clients(const Snapshot& data, const std::vector<std::string>& clients, Report& report);

/// For an export without a single failure: asks whether it was selected by status, unless that is known.
void note_lack_of_failures(const Snapshot& data, TableId table, Report& report);

}  // namespace basiscope
