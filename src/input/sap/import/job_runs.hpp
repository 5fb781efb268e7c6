#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

/// Reads TBTCO or an SM37 list.
PumpResult import_job_runs(const Import& import);

}  // namespace basiscope
