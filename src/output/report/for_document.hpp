#pragma once

#include "report/report.hpp"

namespace basiscope {

/// As a document or the web app shows it: outliers are cut off, and an unwanted appendix goes.
Report for_document(Report report);

}  // namespace basiscope
