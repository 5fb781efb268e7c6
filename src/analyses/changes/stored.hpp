#pragma once

#include "facts/facts.hpp"
#include "history/observations.hpp"
#include "report/report.hpp"

/// Between a judgement and the plain records that a history keeps of it.
namespace basiscope {

StoredStock stock_to_store(const Facts& facts);
StoredFinding finding_to_store(const Finding& finding);

Severity severity_of(const StoredFinding& finding);
/// As `Finding::heading`. A rule that only a later release knows is called by its id.
Message heading_of(const StoredFinding& finding);

}  // namespace basiscope
