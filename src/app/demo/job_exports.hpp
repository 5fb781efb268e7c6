#pragma once

#include "demo/exports.hpp"
#include "demo/runs.hpp"

namespace basiscope {

/// TBTCO, TBTCP, TBTCS, the job logs, BALHDR and the process list.
std::vector<SampleFile> job_exports(const std::vector<SampleRun>& runs);

/// The TemSe name of the log of `runs[index]`.
std::string sample_log_name(const SampleRun& run, std::size_t index);

}  // namespace basiscope
