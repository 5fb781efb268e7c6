#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

/// An iCalendar file with an event for each row of the report's first main table. Throws `Failure` unless
/// that has expected runs or windows.
void write_ics(const Report& report, const Sink& sink);

}  // namespace basiscope
