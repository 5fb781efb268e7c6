#pragma once

#include "facts/idoc_model.hpp"
#include "idocs/analyse.hpp"

namespace basiscope {

inline constexpr Threshold idoc_error_days{
    "idoc_error_days", 3, 0, 36'500, say("An IDoc that is still in error after so many days is backlog")};
inline constexpr Threshold idoc_stuck_hours{"idoc_stuck_hours", 24, 0, 100'000,
                                            say("An IDoc that still waits after so many hours is stuck")};

/// The selected IDocs, summed in one pass.
struct IdocSurvey {
  IdocSurvey(const Context& context, const VolumeFilter& filter);

  struct OfKind {
    Amount amount;
    /// Those in error or waiting for longer than the thresholds allow.
    std::int64_t overdue = 0;
    UtcTime oldest = UtcTime::max();
  };
  std::vector<OfKind> kinds;
  Amount total;
  AgeProfile ages;

  struct Errors {
    std::int64_t idocs = 0;
    UtcTime oldest = UtcTime::max();
    std::map<std::string, std::int64_t> types;
  };
  /// By the last error message in EDIDS, or by nothing.
  std::map<std::string, Errors> errors;

  /// Those in error or waiting, in the order of their numbers.
  std::vector<const Idoc*> open;

  const VolumeFilter& filter() const { return filter_; }
  bool is_filtered() const { return filter_.active(); }
  /// Null if the key is of no selected IDoc.
  const Idoc* find(IdocKey key) const;
  /// The selected IDocs of a day, by the index of their kind.
  std::map<std::uint32_t, std::int64_t> kinds_between(UtcTime from, UtcTime to) const;

 private:
  const Snapshot& data_;
  const VolumeFilter& filter_;
  std::vector<bool> selected_;
};

/// "51 Posting failed".
Message status_label(std::uint32_t status);

}  // namespace basiscope
