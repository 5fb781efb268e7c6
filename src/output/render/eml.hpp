#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

/// A mail of RFC 5322 that is not sent yet, dated `now`. It has the report as text, and as HTML without
/// scripts, pictures or charts.
void write_eml(const Report& report, UtcTime now, const Sink& sink);

}  // namespace basiscope
