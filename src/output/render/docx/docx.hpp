#pragma once

#include "render/sink.hpp"
#include "report/report.hpp"

namespace basiscope {

void write_docx(const Report& report, const Sink& sink);

}  // namespace basiscope
