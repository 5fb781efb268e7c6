#pragma once

#include "analysis/breakdown.hpp"
#include "config/parse.hpp"
#include "jobs/selection.hpp"
#include "options/option.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

/// The filter options of a request.
class Filters {
 public:
  /// Throws `UsageError`, before any file is read.
  Filters(const Arguments& arguments, const ImportOptions& import, const JobSettings& jobs, bool of_jobs);

  /// Throws `UsageError` if the period is empty.
  JobFilter for_jobs(UtcTime now) const;
  VolumeFilter for_volumes(UtcTime now) const;

  const std::vector<std::string>& clients() const { return filter_.clients; }

  /// In words, with the times resolved. Empty without filters.
  Message describe(const Context& context) const;

 private:
  JobFilter filter_;
  VolumeFilter volumes_;
  std::optional<TimeArgument> since_;
  std::optional<TimeArgument> until_;
};

}  // namespace basiscope
