#pragma once

#include <string>

#include "sap/snapshot.hpp"

namespace basiscope {

/// The error messages of a run's log.
std::vector<const LogMessage*> log_of(const JobRun& run, const Snapshot& data);

/// A message of a job log in words. The log tables hold only class, number and variables.
Message describe(const LogMessage& message, const Snapshot& data);

enum class FailureKind { by_hand, other, dump };

FailureKind failure_kind(const JobRun& run, const Snapshot& data);

/// Why a run was cancelled, by its log. Empty if none was exported.
Message failure_reason(const JobRun& run, const Snapshot& data);

/// The sentence that quotes such a reason. Empty if the reason is.
Message log_says(const Message& reason);

}  // namespace basiscope
