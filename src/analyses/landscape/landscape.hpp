#pragma once

#include <functional>

#include "facts/job_settings.hpp"
#include "history/store.hpp"
#include "report/report.hpp"
#include "sap/import/options.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// All systems of a history. `period_of` gives the period by a system's clock, from the time of the latest
/// state of any system.
Report landscape_report(const HistoryStore& store,
                        const std::function<Interval(const Zone&, UtcTime)>& period_of,
                        const JobSettings& jobs, const ImportOptions& import);

}  // namespace basiscope
