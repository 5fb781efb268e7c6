#pragma once

#include "demo/exports.hpp"

namespace basiscope {

/// A few minutes after the last extracts of the sample landscape.
inline constexpr const char* sample_morning = "2026-03-12T07:45";

/// "basiscope.toml", and in the folder "extracts" what four systems have sent over six weeks. In ERP a job
/// has begun to fail, in BWP one works again, CRM is healthy, and HRP has gone silent.
std::vector<SampleFile> sample_landscape(std::uint64_t seed);

}  // namespace basiscope
