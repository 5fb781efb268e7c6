#pragma once

#include <optional>
#include <vector>

#include "facts/facts.hpp"

/// Joins spool requests to the steps that made them and to their TemSe objects.
namespace basiscope {

struct RunOutput {
  const SpoolRequest* request = nullptr;
  std::int32_t step = 0;
  Name program{};
};

/// The spool requests of a run. Numbers are reused, so a request counts only if it was created during
/// the run and TBTC_SPOOLID does not mark it as recycled.
std::vector<RunOutput> output_of(const JobRun& run, const Facts& facts);

/// The parts of a request's TemSe object: by RQO1NAME, or without that as "SPOOL" and ten digits.
std::span<const TemseObject> temse_parts(const SpoolRequest& request, const Snapshot& data);

/// Nothing if TST01 has no row for it.
std::optional<Bytes> size_of(const SpoolRequest& request, const Snapshot& data);

}  // namespace basiscope
