#pragma once

#include "sap/snapshot.hpp"

namespace basiscope {

/// Fills the snapshot's `dates`, and warns of stray ones: a few that lie far after all others of their table,
/// as a mistyped year does. A job run loses such a date, and any other row counts as new. No date up to
/// `known`, or up to the one in the export's title, is a stray one; nor is one near the newest row of another
/// table.
void survey_dates(Snapshot& snapshot, UtcTime known);

}  // namespace basiscope
