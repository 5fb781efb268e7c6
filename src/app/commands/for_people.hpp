#pragma once

#include "report/report.hpp"

namespace basiscope {

/// Statuses and rules in tables get their labels in place of their ids, as on a terminal.
void label_cells(Report& report);

/// The same, for a document or the web app. Flags and config keys also become labels, outliers are cut off,
/// and an unwanted appendix goes.
Report for_people(Report report);
Diagnostic for_people(Diagnostic diagnostic);

}  // namespace basiscope
