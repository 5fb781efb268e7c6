#pragma once

#include "read/bytes/source.hpp"

namespace basiscope {

/// Whether a file is a report that basiscope has written. A table that `convert` has written is an export,
/// and no report. A PDF, and a CSV or text report that no reader takes for an export, may go unrecognised.
bool is_own_report(const Source& file);

/// Whether its first line is a header as basiscope writes them for the tables of a report.
bool has_report_header(const Source& file);

/// Whether it is a history that came with a folder. It must not count as an export.
bool is_stray_history(const Source& file);

/// The file, or its stand-in among the skipped files if it is such a history.
Source unless_stray_history(const Source& file);

}  // namespace basiscope
